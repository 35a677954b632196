package player

import (
	"fmt"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/engine"
	"darkchess/internal/param"
	"darkchess/internal/playout"
	"darkchess/internal/prng"
	"darkchess/mcts"
)

// Settings are the agent's parameters.
type Settings struct {
	// Search is the tree search's. Its Memory is set from MemoryMB.
	Search    mcts.Config
	Knowledge Knowledge
	Generator string
	Reuse     bool
	MemoryMB  int
}

// Knowledge is what the agent knows of the game beyond its rules. All of it
// rests on the evaluation.
type Knowledge struct {
	Evaluation bool
	// Weights names the evaluation's file. Empty means the bundled weights.
	Weights    string
	DrawPoints float64

	Tactics      bool
	TacticsNodes int
	// TacticsMargin is how far below the best move others still get exact values.
	TacticsMargin float64

	Cutoff      bool
	CutoffPlies int

	Tables bool
	// TablesFolder holds pre-built tables, if it is not empty.
	TablesFolder string
}

// DefaultPreset names the settings of an agent that is given no flags.
const DefaultPreset = "default"

// Presets returns the names that [Preset] knows.
func Presets() []string { return []string{DefaultPreset, "classic"} }

// Preset returns a named group of settings.
func Preset(name string) (Settings, error) {
	switch name {
	case DefaultPreset:
		return strongest(), nil
	case "classic":
		return classic(), nil
	}
	return Settings{}, fmt.Errorf("%q is not a preset: want %s", name, strings.Join(Presets(), " or "))
}

// classic is the course's five techniques on random playouts, and nothing else.
// The committed studies describe it, so its play is pinned by a test.
func classic() Settings {
	return Settings{
		Search: mcts.Config{
			UCT:         mcts.UCT{On: true, C: 0.2},
			RAVE:        mcts.RAVE{On: true, K: 30, Horizon: 4},
			Pruning:     mcts.Pruning{On: true, R: 1, MinVisits: 100, MaxSigma: 0.2},
			Expansion:   mcts.Expansion{On: true, Visits: 16, First: 2, Growth: 0.5},
			Temperature: mcts.Temperature{On: true, Start: 0.1, Cooling: 500},
			DepthI:      mcts.DepthI{On: true, Depth: 1},
			Minimax:     mcts.Minimax{Weight: 0.8, LeafWeight: 0.5},
			Prior:       mcts.Prior{Weight: 0.2},
			Caution:     3,
			Batch:       playout.Lanes,
		},
		Knowledge: Knowledge{DrawPoints: cdc.DrawPoints, TacticsNodes: 300, TacticsMargin: 0.02, CutoffPlies: 2},
		Generator: prng.Default,
		Reuse:     true,
		MemoryMB:  1024,
	}
}

// strongest is the default: the course's techniques, and all that has been added to them.
func strongest() Settings {
	s := classic()
	c, k := &s.Search, &s.Knowledge
	k.Evaluation, k.Tactics, k.Cutoff, k.Tables = true, true, true, true
	c.Minimax.On, c.Prior.On, c.Solver.On = true, true, true
	c.UCT.C, c.UCT.Relative, c.Caution = 0.3, true, 1
	// Judging a node costs far more than a playout, so a visit is one playout,
	// and the counts of visits shrink to match.
	c.Batch = 1
	c.RAVE.K, c.RAVE.Horizon = 1, 2
	c.Pruning.MinVisits = 8
	c.Expansion.Visits, c.Expansion.Growth = 1, 1.5
	c.Temperature.Start = 0.005
	return s
}

// Params declares every parameter, bound to the fields of s.
func (s *Settings) Params() param.List {
	const most = 1_000_000
	c, k := &s.Search, &s.Knowledge
	return param.List{
		param.NewTechnique(&c.UCT.On, "uct", "UCT: add an exploration bonus to each child's mean"),
		param.NewFloat(&c.UCT.C, "c", 0, 10, "UCT's exploration constant, for values from -1 to 1"),
		param.NewSwitch(&c.UCT.Tuned, "ucb1-tuned", "scale UCT's bonus by each child's deviation"),
		param.NewSwitch(&c.UCT.Relative, "c-relative", "measure c in deviations of the parent's playouts"),

		param.NewTechnique(&c.RAVE.On, "rave", "RAVE: blend in all-moves-as-first means"),
		param.NewFloat(&c.RAVE.K, "rave-k", 0, most, "playouts at which a child's own mean weighs as much as RAVE's"),
		param.NewInt(&c.RAVE.Horizon, "rave-horizon", 0, 2000, "plies of each playout that RAVE counts"),

		param.NewTechnique(&c.Pruning.On, "pruning", "progressive pruning: drop clearly worse children"),
		param.NewFloat(&c.Pruning.R, "prune-r", 0, 100, "standard errors on each side of a mean that pruning allows for"),
		param.NewInt(&c.Pruning.MinVisits, "prune-min", 1, most, "playouts that a child needs before pruning compares it"),
		param.NewFloat(&c.Pruning.MaxSigma, "prune-sigma", 0, 1, "largest standard error at which pruning compares a child"),

		param.NewTechnique(&c.Expansion.On, "expansion", "node expansion policy: expand late, and admit children a few at a time"),
		param.NewInt(&c.Expansion.Visits, "expand-visits", 1, most, "playouts that a leaf needs before it gets children"),
		param.NewInt(&c.Expansion.First, "expand-first", 1, 100, "children that a node admits at first"),
		param.NewFloat(&c.Expansion.Growth, "expand-growth", 0, 100, "further children admitted, times the square root of the node's playouts"),

		param.NewTechnique(&c.Temperature.On, "temperature", "temperature: admit promising children first"),
		param.NewFloat(&c.Temperature.Start, "temp-start", 0, 100, "temperature of a new node; 0 admits strictly by promise"),
		param.NewFloat(&c.Temperature.Cooling, "temp-cooling", 1, most, "playouts after which a node's temperature has halved"),

		param.NewTechnique(&c.DepthI.On, "depth-i", "depth-i search: enumerate the shallow tree before sampling"),
		param.NewInt(&c.DepthI.Depth, "depth", 1, 6, "plies that depth-i search enumerates"),

		param.NewTechnique(&k.Evaluation, "evaluation", "judge positions with the learned evaluation; tactics, cutoff, minimax and tables need it"),
		param.NewFloat(&k.DrawPoints, "draw", 0, 1, "points that the evaluation counts for a draw, where a win is 1"),

		param.NewTechnique(&k.Tactics, "tactics", "judge a new node's moves by a short alpha-beta search"),
		param.NewInt(&k.TacticsNodes, "tactics-nodes", 1, 100_000, "positions after which that search goes no deeper"),
		param.NewFloat(&k.TacticsMargin, "tactics-margin", 0, 2, "how far below the best move the others still get exact values"),

		param.NewTechnique(&k.Cutoff, "cutoff", "early playout termination: stop a playout and evaluate"),
		param.NewInt(&k.CutoffPlies, "cutoff-plies", 1, 60, "random plies before a playout stops"),

		param.NewTechnique(&c.Minimax.On, "minimax", "implicit minimax backups of the evaluation"),
		param.NewFloat(&c.Minimax.Weight, "minimax-weight", 0, 1, "share of the minimax value beside the playouts' mean"),
		param.NewFloat(&c.Minimax.LeafWeight, "minimax-leaf", 0, 1, "share of a leaf's minimax value in its playouts' values"),

		param.NewTechnique(&c.Prior.On, "prior", "progressive bias toward the most promising moves"),
		param.NewFloat(&c.Prior.Weight, "prior-weight", 0, 100, "the first child's bonus after one batch, in the unit of c"),

		param.NewTechnique(&c.Solver.On, "solver", "MCTS-Solver: prove values, and answer at once when the root is proven"),
		param.NewTechnique(&k.Tables, "tables", "endgame tables, solved during play or read from --tables-folder"),

		param.NewFloat(&c.Caution, "caution", 0.01, 100, "the final choice marks a move down by this over the square root of its playouts, in the unit of c"),
		param.NewInt(&c.Batch, "batch", 1, 1024, "playouts from each leaf; multiples of 8 fill the lanes"),
		param.NewSwitch(&s.Reuse, "reuse", "keep the subtree from one ply to the next"),
		param.NewInt(&s.MemoryMB, "memory", 1, 65536, "megabytes for the tree"),
		engine.GeneratorParam(&s.Generator),
	}
}
