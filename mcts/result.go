package mcts

import (
	"cmp"
	"math"
	"slices"
)

// Result is what a run found.
type Result[M Move] struct {
	// Candidates holds every legal move, best first. The first has been visited.
	Candidates []Candidate[M]
	// Line is the best move and the best play known after it, up to any chance.
	Line []M
	// Playouts counts those of this run, and Nodes the whole tree.
	Playouts, Nodes int
}

// Candidate is the search's view of one move. Values are the mover's, and are
// zero where there are no visits.
type Candidate[M Move] struct {
	Move   M
	Visits int64
	// Value is what the search goes by: Mean, blended with Guess under [Minimax].
	// If Proven, it is exact, but for a hair that makes a quicker win worth more.
	Value float64
	Mean  float64
	Guess float64
	// Prior is the move's chance by the [Policy], or else the bonus that [Prior] gave it after its first batch.
	Prior      float64
	AMAFVisits int64
	AMAFMean   float64
	Pruned     bool
	Proven     bool
}

// State returns "proven", "pruned", "waiting" for a move that is not admitted yet, or "open".
func (c Candidate[M]) State() string {
	switch {
	case c.Proven:
		return "proven"
	case c.Pruned:
		return "pruned"
	case c.Visits == 0:
		return "waiting"
	}
	return "open"
}

// security is a value that a child's move is unlikely to fall short of.
func (s *Search[M]) security(parent, child *node[M]) float64 {
	switch {
	case child.proven:
		return float64(child.minimax)
	case child.visits == 0 || child.pruned || parent.proven:
		return math.Inf(-1)
	}
	return s.withMinimax(child, child.mean()) - float64(s.config.Caution*s.explorationScale(parent))/math.Sqrt(child.visits)
}

// bestFirst orders a node's children.
func (s *Search[M]) bestFirst(parent *node[M]) func(a, b node[M]) int {
	return func(a, b node[M]) int {
		return cmp.Or(cmp.Compare(s.security(parent, &b), s.security(parent, &a)), cmp.Compare(b.visits, a.visits))
	}
}

// Best returns the move that the run would choose if it ended now, and its [Candidate.Value].
// It is for the function that tells a run when it has searched enough.
func (s *Search[M]) Best() (move M, value float64) {
	root := s.path[0]
	root.lock.acquire()
	defer root.lock.release()
	best := slices.MinFunc(s.tree.admitted(root.position), s.bestFirst(root.position))
	return best.move, s.withMinimax(&best, best.mean())
}

func (s *Search[M]) result() Result[M] {
	result := Result[M]{Playouts: s.playouts, Nodes: s.tree.len()}
	children := slices.Clone(s.tree.children(s.root()))
	priors := map[M]float64{}
	for rank, child := range s.tree.admitted(s.root()) {
		priors[child.move] = s.bias(&node[M]{tally: tally{visits: float64(s.config.Batch)}}, rank)
	}
	slices.SortStableFunc(children, s.bestFirst(s.root()))
	for _, child := range children {
		mean := child.sum / max(1, child.visits)
		result.Candidates = append(result.Candidates, Candidate[M]{
			Move: child.move, Pruned: child.pruned, Proven: child.proven, Prior: cmp.Or(float64(child.prior), priors[child.move]),
			Visits: int64(child.visits), Value: s.withMinimax(&child, mean), Mean: mean, Guess: float64(child.minimax),
			AMAFVisits: int64(child.amaf.visits), AMAFMean: child.amaf.sum / max(1, child.amaf.visits),
		})
	}
	for n := *s.root(); n.admitted > 0 && !s.isChance(&n); {
		n = slices.MinFunc(s.tree.admitted(&n), s.bestFirst(&n))
		result.Line = append(result.Line, n.move)
		n = *s.tree.positionOf(&n)
	}
	return result
}
