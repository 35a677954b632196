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
	// Line is the best move and the best play known after it.
	Line []M
	// Playouts counts those of this run, and Nodes the whole tree.
	Playouts, Nodes int
}

// Candidate is the search's view of one move. Values are the mover's, and are
// zero where there are no visits.
type Candidate[M Move] struct {
	Move       M
	Visits     int64
	Mean       float64
	AMAFVisits int64
	AMAFMean   float64
	Pruned     bool
}

// caution is how many times 1/sqrt(visits) a move's mean is marked down in the
// final choice. The most visited move would not do: depth-i search hands out
// visits by the number of replies.
const caution = 3

// security is a value that the node's move is unlikely to fall short of.
func (n *node[M]) security() float64 {
	if n.visits == 0 || n.pruned {
		return math.Inf(-1)
	}
	return n.mean() - caution/math.Sqrt(n.visits)
}

func bestFirst[M Move](a, b node[M]) int {
	return cmp.Or(cmp.Compare(b.security(), a.security()), cmp.Compare(b.visits, a.visits))
}

func (s *Search[M]) result() Result[M] {
	result := Result[M]{Playouts: s.playouts, Nodes: len(s.tree.nodes)}
	children := slices.Clone(s.tree.children(s.path[0]))
	slices.SortStableFunc(children, bestFirst)
	for _, child := range children {
		result.Candidates = append(result.Candidates, Candidate[M]{
			Move: child.move, Pruned: child.pruned,
			Visits: int64(child.visits), Mean: child.sum / max(1, child.visits),
			AMAFVisits: int64(child.amaf.visits), AMAFMean: child.amaf.sum / max(1, child.amaf.visits),
		})
	}
	for n := *s.path[0]; n.admitted > 0; {
		n = slices.MinFunc(s.tree.admitted(&n), bestFirst)
		result.Line = append(result.Line, n.move)
	}
	return result
}
