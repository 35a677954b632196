package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/present/figure"
	"darkchess/internal/results/summary"
)

// FewestGames is how many games each setting of a study needs before the report draws it, or concludes anything.
const FewestGames = 20

// Source is the summary that a finding rests on.
type Source struct {
	summary.Summary
	// Mark, such as "[bundled]", says that the result is not what a reader would take it for. It is empty for most.
	Mark string
}

// marked joins sentences, and ends them with the mark.
func (s Source) marked(text ...string) string { return sentences(append(text, s.Mark)...) }

// Opponent names the agent's opponent as a figure does: "itself", "the baseline", or a command.
func (s Source) Opponent() string { return figure.Opponent(s.Setup) }

// Enough reports whether a study has the games for a finding. The generators need them under one of their budgets.
func (s Source) Enough() bool {
	switch {
	case s.Sweep != nil:
		return enough(s.Sweep.Points)
	case s.Ablation != nil:
		return enough(s.Ablation.Points())
	case s.Generators != nil:
		return Generators{s}.comparisons() != nil
	}
	return true
}

// enough counts a start that was played again and again as one pair of games, as the intervals do.
func enough(points []summary.Point) bool {
	return !slices.ContainsFunc(points, func(p summary.Point) bool {
		return cmp.Or(2*p.Starts, p.Games) < FewestGames || p.Score.Unbounded
	})
}

// Pairing says who played whom, for how long and where. An engine that kept its own time has the time that it took.
func (s Source) Pairing() string {
	setup, theirs := s.Setup, s.Setup.OpponentBudget.String()
	if setup.OpponentBudget == (summary.TimeControl{}) && s.Match != nil && s.Match.OpponentMeanPlySeconds > 0 {
		theirs = fmt.Sprintf("a mean of %.3g s a ply", s.Match.OpponentMeanPlySeconds)
	}
	player := "the agent"
	if flags := strings.TrimSpace(strings.TrimPrefix(strings.Replace(setup.Agent, "--preset "+setup.Preset, "", 1), "agent")); flags != "" {
		player = setup.Agent
	}
	text := fmt.Sprintf("%s at %s against %s at %s", player, setup.Budget, s.Opponent(), theirs)
	if setup.Budget == setup.OpponentBudget {
		text = fmt.Sprintf("%s against %s, both at %s", player, s.Opponent(), theirs)
	}
	if text += ", on " + setup.Boards; setup.Rules != "hw2" {
		text += ", under the rules " + setup.Rules
	}
	return text
}
