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
	// Iterations and Playouts count those of this run, and Nodes the whole tree.
	// A leaf that needs no playouts counts as a batch of them.
	Iterations, Playouts, Nodes int
}

func (s *Search[M]) result() Result[M] {
	result := Result[M]{Iterations: s.finished(), Playouts: s.finished() * s.config.Batch, Nodes: s.tree.len()}
	for _, child := range s.Root().Children() {
		result.Candidates = append(result.Candidates, child.Candidate)
	}
	for n := s.path[0].position; n.width > 0 && !s.tree.isChance(n); {
		best := s.bestChild(n)
		result.Line, n = append(result.Line, best.move), s.tree.positionOf(&best)
	}
	return result
}

// Best returns the move that the run would choose if it ended now, and its [Candidate.Value].
// It is for [Limits.Enough].
func (s *Search[M]) Best() (move M, value float64) {
	root := &s.path[0]
	root.lock.acquire()
	defer root.lock.release()
	best := s.bestChild(root.position)
	return best.move, best.value()
}

func (s *Search[M]) bestChild(parent *node[M]) node[M] {
	return slices.MinFunc(s.tree.searched(parent), s.bestFirst(parent))
}

// bestFirst orders a node's children by a value that each is unlikely to fall short of.
func (s *Search[M]) bestFirst(parent *node[M]) func(a, b node[M]) int {
	caution := s.config.Caution * s.explorationUnit(parent)
	lowerBound := func(child *node[M]) float64 {
		switch {
		case child.proven:
			return child.value()
		case child.visits == 0 || child.role == pruned || parent.proven:
			return math.Inf(-1)
		}
		return child.mean() - caution/math.Sqrt(child.visits)
	}
	return func(a, b node[M]) int {
		return cmp.Or(cmp.Compare(lowerBound(&b), lowerBound(&a)), cmp.Compare(b.visits, a.visits))
	}
}
