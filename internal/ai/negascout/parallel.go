package negascout

import (
	"sync"
	"sync/atomic"

	"darkchess/internal/ai/gamestate"
)

// AddThread gives [Search.Choose] a further thread, which plays on a state of its own.
// The threads all search the whole root and share only the hash table, where each
// finds what the others have finished: lazy SMP. The result then depends on timing.
func (s *Search) AddThread(state *gamestate.State) {
	s.table.shared = true
	s.helpers = append(s.helpers, &Search{config: s.config, state: state})
}

// team is what the threads of one [Search.Choose] tell each other.
type team struct {
	// finished is the greatest depth that any has finished.
	finished atomic.Int32
	stopped  atomic.Bool
}

func (t *team) finish(depth int) {
	for known := t.finished.Load(); known < int32(depth) && !t.finished.CompareAndSwap(known, int32(depth)); {
		known = t.finished.Load()
	}
}

// chooseTogether lets this thread decide when to stop, and takes the deepest choice.
func (s *Search) chooseTogether(limits Limits) Choice {
	var (
		team    team
		running sync.WaitGroup
		choices = make([]Choice, len(s.helpers))
	)
	for i, helper := range s.helpers {
		helper.state.Copy(s.state)
		helper.table, helper.goal, helper.nodes = s.table, s.goal, 0
		running.Add(1)
		go func() {
			defer running.Done()
			choices[i] = helper.help(&team, (i+1)%2, limits)
		}()
	}
	own := limits
	own.Deepened = func(choice Choice) bool {
		team.finish(choice.Depth)
		return limits.Deepened != nil && limits.Deepened(choice)
	}
	best := s.chooseAlone(own)
	team.stopped.Store(true)
	running.Wait()
	for i, choice := range choices {
		if s.nodes += s.helpers[i].nodes; choice.Depth > best.Depth {
			best = choice
		}
	}
	return best
}

// help searches the first unfinished depth, or some plies ahead of it, so that the threads
// are not all at the same nodes. It returns its last choice that has seen every move.
func (s *Search) help(team *team, ahead int, limits Limits) (whole Choice) {
	defer func() { s.interrupt, s.stopped = nil, false }()
	s.interrupt = func(int) bool { return team.stopped.Load() }
	known, choice := s.table.find(s.key()), Choice{}
	for depth := 1; depth <= limits.lastDepth() && !s.provesWin(whole); depth = max(depth+1, int(team.finished.Load())+1+ahead) {
		s.listAll(&s.lists[0], known, MaxDepth)
		if finished := s.deepen(&choice, depth, Limits{Moves: limits.Moves}); !finished {
			break
		}
		whole, known = choice, entry{move: choice.Move, bound: exact}
	}
	return whole
}
