package player

import (
	"errors"
	"fmt"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

// Settings are the agent's parameters.
type Settings struct {
	// Algorithm is [Auto], [MCTS] or [NegaScout].
	Algorithm string
	NegaScout negascout.Config
	MaxDepth  int
	// Search is the tree search's. Its Memory is set from MemoryMB.
	Search    mcts.Config
	Knowledge Knowledge
	Generator string
	Reuse     bool
	MemoryMB  int
	Threads   int
	Ponder    bool
	// Pacing lets a [protocol.Pacer] spend a game clock.
	Pacing bool
	// ServerRules lets a server's commands change the draw rules.
	ServerRules bool
}

// The searches. Auto is MCTS in a game whose first ply finds every piece face
// up, as the homework demands, and in any other NegaScout.
const (
	Auto      = "auto"
	MCTS      = "mcts"
	NegaScout = "negascout"
)

// SearchFor returns the search that plays a game that began with face-down pieces, or one that did not.
func (s *Settings) SearchFor(faceDown bool) string {
	switch {
	case s.Algorithm != Auto:
		return s.Algorithm
	case faceDown && s.Knowledge.Evaluation:
		return NegaScout
	}
	return MCTS
}

// Check refuses settings that contradict each other.
func (s *Settings) Check() error {
	if s.Algorithm == NegaScout && !s.Knowledge.Evaluation {
		return errors.New("--search negascout needs --evaluation on")
	}
	return nil
}

// Knowledge is what the agent knows of the game beyond its rules. All of it
// rests on the evaluation.
type Knowledge struct {
	Evaluation bool
	// Weights names the evaluation's file. Empty means the bundled weights: the homework's in a game
	// that begins face up, unless LongTrained is set, and the long-trained ones in any other.
	Weights     string
	LongTrained bool
	// DrawPoints is for the homework, and WholeGameDrawPoints for any other game.
	DrawPoints, WholeGameDrawPoints float64
	// DrawGiven keeps DrawPoints even under rules that score a draw otherwise than the homework's.
	DrawGiven bool

	// Hope is used while the opponent's moves look like the baseline's.
	// WeakOdds are the odds of that before any move.
	WeakOdds float64
	// OddsGiven lets an analysis hope too.
	OddsGiven bool
	Hope      bool
	// HopeModel names the file of what to hope for. Empty means the bundled model of the baseline.
	HopeModel string
	// HopeWeight is the share of visits that follow the model at the opponent's nodes, and
	// ReplyPlayouts the playouts for each of those visits that sharpen it.
	HopeWeight, ReplyPlayouts float64
	// HopeSkill is a [hope.Skill].
	HopeSkill float64

	// Tactics judges a leaf by a search, which gets deeper where a ply's work, in playouts, is above Leaves.
	Tactics bool
	Leaves  int
	// LeastDoubt is what the tree search allows for the error of a sure evaluation.
	LeastDoubt float64

	Cutoff      bool
	CutoffPlies int

	Tables bool
	// TablesFolder holds pre-built tables, if it is not empty.
	TablesFolder string
}

// DefaultPreset names the settings of an agent that is given no flags.
const DefaultPreset = "default"

// Presets returns the names that [Preset] knows.
func Presets() []string { return []string{DefaultPreset, "tournament", "classic"} }

// Preset returns a named group of settings.
func Preset(name string) (Settings, error) {
	switch name {
	case DefaultPreset:
		return strongest(), nil
	case "tournament":
		return tournament(), nil
	case "classic":
		return classic(), nil
	}
	return Settings{}, fmt.Errorf("%q is not a preset: want one of %s", name, strings.Join(Presets(), ", "))
}

// classic is the course's five techniques on random playouts, and nothing else.
// The committed studies describe it, so its play is pinned by a test.
func classic() Settings {
	return Settings{
		Algorithm: Auto, NegaScout: negascout.Long(), MaxDepth: negascout.MaxDepth,
		Search: mcts.Config{
			UCT:         mcts.UCT{On: true, C: 0.2, Selection: mcts.UCB1{}},
			RAVE:        mcts.RAVE{On: true, K: 30, Horizon: 4},
			Pruning:     mcts.Pruning{On: true, R: 1, MinVisits: 100, MaxSigma: 0.2},
			Expansion:   mcts.Expansion{On: true, Visits: 16, First: 2, Growth: 0.5},
			Temperature: mcts.Temperature{On: true, Start: 0.1, Cooling: 500},
			DepthI:      mcts.DepthI{On: true, Depth: 1},
			Prior:       mcts.Prior{Weight: 0.2},
			Caution:     3,
			Batch:       playout.Lanes,
		},
		Knowledge: Knowledge{
			DrawPoints: cdc.DrawPoints, WholeGameDrawPoints: 0.5, Leaves: 3_000_000, LeastDoubt: 0.03, CutoffPlies: 1,
			WeakOdds: 100, HopeWeight: 0.95, ReplyPlayouts: 4, HopeSkill: 3,
		},
		Generator: prng.Default,
		Reuse:     true,
		MemoryMB:  1024,
		Threads:   1,
	}
}

// strongest is the default: the course's techniques, and all that has been added to them.
func strongest() Settings {
	s := classic()
	c, k := &s.Search, &s.Knowledge
	s.Pacing, s.ServerRules, s.NegaScout.LateSteps = true, true, 4
	k.Evaluation, k.Tactics, k.Cutoff, k.Tables, k.Hope = true, true, true, true, true
	c.Prior.On, c.Solver.On, c.Transpositions.On = true, true, true
	// A visit is one judged position or one short playout, so the counts of visits are far smaller than classic's.
	c.Batch, c.Caution, c.Burst, c.Window = 1, 1, 0.2, 0.5
	c.UCT = mcts.UCT{On: true, C: 1.2, Selection: mcts.PUCT{}, Relative: true, Spread: 0.5}
	c.Prior.Weight = 0.5
	c.RAVE = mcts.RAVE{On: true, K: 0.5, Horizon: 2, Until: 12, History: 5}
	c.Pruning = mcts.Pruning{On: true, R: 2, MinVisits: 4, MaxSigma: 1}
	c.Expansion = mcts.Expansion{On: true, Visits: 2, First: 2, Growth: 3, Reduction: 0.05}
	return s
}

// tournament is for good opponents, where the homework's limit on learning does not hold.
func tournament() Settings {
	s := strongest()
	s.Knowledge.LongTrained, s.Knowledge.Hope = true, false
	return s
}
