package study

import (
	"slices"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/referee/arena"
)

// removedParams declares those that a stored journal may name, and the agent no longer has. They have the journal's values.
func (s *Study) removedParams() param.List {
	const most = 100_000
	list := param.List{
		param.NewSwitch(new(bool), "ucb1-tuned", "scale UCT's bonus by each child's deviation"),
		param.NewTechnique(new(bool), "prior", "progressive bias"),
		param.NewFloat(new(float64), "prior-weight", 0, most, "the weight of progressive bias"),
	}
	if s.studiesAgent() {
		list = append(list[:1],
			param.NewTechnique(new(bool), "minimax", "implicit minimax backups of the evaluation"),
			param.NewFloat(new(float64), "minimax-weight", 0, 1, "share of the minimax value beside the playouts' mean"),
			param.NewFloat(new(float64), "minimax-leaf", 0, 1, "share of a leaf's minimax value in its playouts' values"),
			param.NewInt(new(int), "tactics-nodes", 1, most, "positions of a leaf's search"),
			param.NewFloat(new(float64), "tactics-margin", 0, 2, "margin of a leaf's search"),
			param.NewTechnique(new(bool), "traps", "traps for a weak opponent"),
			param.NewFloat(new(float64), "trap-share", 0, 1, "share of a ply for traps"),
			param.NewInt(new(int), "trap-moves", 1, most, "moves that are tried as traps"))
	}
	for _, p := range list { // one that is not given keeps its zero
		_, _ = p.Set(s.defaults[p.Name]), p.Set(s.spec.Fixed[p.Name])
	}
	return list
}

// upgradeEntries translates the parameters of a study file. One that is varied and has no successor stays, to be refused by name.
func upgradeEntries(entries []tomlfile.Entry) (upgraded []tomlfile.Entry) {
	isSideGame := slices.ContainsFunc(entries, func(e tomlfile.Entry) bool { return e.Key == "game" && !slices.Contains(e.Values, arena.DarkChess) })
	for _, e := range entries {
		switch {
		case e.Section == setSection && isSideGame && (e.Key == "prior" || e.Key == "prior-weight"): // progressive bias
			continue
		case e.Section == setSection && len(e.Values) == 1:
			if e.Key, e.Values[0] = engine.UpgradeParam(e.Key, e.Values[0]); e.Key == "" {
				continue
			}
		case e.Section == varySection && e.Key == "ucb1-tuned" && !slices.ContainsFunc(entries, func(e tomlfile.Entry) bool { return e.Key == "selection" }):
			e.Key, e.Values = "selection", []string{"ucb1-tuned", "ucb1"}
		}
		upgraded = append(upgraded, e)
	}
	return upgraded
}
