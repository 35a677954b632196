package negascout

import (
	"sync"
	"sync/atomic"

	"darkchess/internal/ai/gamestate"
)

// AddThread gives [Search.Choose] a further thread, which plays on a state of its own.
// The threads all search the whole root, but keep out of each other's way by [claims], and
// find in the hash table what the others have finished. The result then depends on timing.
func (s *Search) AddThread(state *gamestate.State) {
	s.table.shared = true
	s.helpers = append(s.helpers, &Search{config: s.config, state: state})
}

// team is what the threads of one [Search.Choose] tell each other.
type team struct {
	// finished is the last depth that the leading thread has finished.
	finished atomic.Int32
	stopped  atomic.Bool
}

// chooseTogether lets this thread decide when to stop, and takes the deepest choice.
func (s *Search) chooseTogether(limits Limits) Choice {
	var (
		team    team
		running sync.WaitGroup
		choices = make([]Choice, len(s.helpers))
	)
	s.claims = new(claims)
	defer func() { s.claims = nil }()
	for i, helper := range s.helpers {
		helper.state.Copy(s.state)
		helper.table, helper.claims, helper.goal, helper.nodes = s.table, s.claims, s.goal, 0
		running.Add(1)
		go func() {
			defer running.Done()
			choices[i] = helper.help(&team, limits)
		}()
	}
	own := limits
	own.Deepened = func(choice Choice) bool {
		team.finished.Store(int32(choice.Depth))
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

// help searches the first depth that the leader has not finished, and on from there.
// It returns its last choice that has seen every move.
func (s *Search) help(team *team, limits Limits) (whole Choice) {
	defer func() { s.interrupt, s.stopped = nil, false }()
	s.interrupt = func(int) bool { return team.stopped.Load() }
	known, choice := s.table.find(s.key()), Choice{}
	for depth := 1; depth <= limits.lastDepth() && !s.provesWin(whole); depth = max(depth+1, int(team.finished.Load())+1) {
		s.listAll(&s.lists[0], MaxDepth)
		s.lists[0].prefer(known)
		if finished := s.deepen(&choice, depth, Limits{Moves: limits.Moves}); !finished {
			break
		}
		whole, known = choice, entry{move: choice.Move, bound: exact}
	}
	return whole
}
