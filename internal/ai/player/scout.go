package player

import (
	"fmt"

	"darkchess/internal/ai/negascout"
	"darkchess/internal/base/memory"
	"darkchess/internal/protocol/engine"
)

// scoutSearcher plays by NegaScout.
type scoutSearcher struct {
	*negascout.Search
	maxDepth int
}

func newScoutSearcher(settings *Settings, options engine.Options, k *knowledge) *scoutSearcher {
	config := settings.NegaScout
	config.TableKB = int(memory.Grantable(int64(config.TableKB)<<10, "the hash table", options.Log) >> 10)
	config.Premap = !options.Platform2016 // there a process may live for one hurried ply
	s := &scoutSearcher{negascout.New(k.state, config), settings.MaxDepth}
	for range settings.Threads - 1 {
		s.AddThread(k.newState())
	}
	return s
}

func (s *scoutSearcher) newGame() { s.Clear() }

func (s *scoutSearcher) search(t *task) engine.Choice {
	s.Begin(t.goal)
	best := s.Choose(negascout.Limits{
		Depth: s.maxDepth, Moves: t.moves, Interruptible: true, Alone: t.budget.isHurried(),
		Enough: func(nodes int) bool { return t.budget.isSpent(nodes / negascout.NodesPerPlayout) },
		Deepened: func(best negascout.Choice) bool { // each depth is a stage for the pacer
			return t.budget.pacer != nil && t.budget.pacer.IsSettled(best.Move, best.Score.Value(), 1)
		},
	})
	return engine.Choice{Line: s.Line(best.Move), Value: best.Score.Value(), Effort: fmt.Sprintf("nodes %d depth %d", s.Nodes(), best.Depth)}
}
