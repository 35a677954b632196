package mcts

import (
	"math/rand/v2"
	"slices"
)

// Candidate is the search's view of one move. Values are the mover's, and are
// zero where there are no visits.
type Candidate[M Move] struct {
	Move   M
	Visits int64
	// Value is Mean, unless the move is Proven. It is then exact, but for a hair that makes a quicker win worth more.
	Value, Mean float64
	// Prior is [Child.Prior], or an outcome's probability.
	Prior          float64
	AMAFVisits     int64
	AMAFMean       float64
	Pruned, Proven bool
}

// State returns "proven", "pruned", "waiting" for a move that is not searched yet, or "open".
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

// Node is a move in the tree. Its Children can be read until the search runs, advances or is reset.
type Node[M Move] struct {
	Candidate[M]
	// Exploration is what the [Selection] rule now adds to the mean of a move that has visits.
	Exploration float64
	// IsOutcome is set if chance picks the move. Its values are then those of the player who moved before.
	IsOutcome bool
	// PositionVisits counts the visits of the position after the move. They exceed Visits at a transposition.
	PositionVisits int64

	search   *Search[M]
	position *node[M]
}

// Root returns the position of the last run, from which to walk the tree. It has no Move, and its values are for the side to move.
func (s *Search[M]) Root() Node[M] {
	root := s.view(&s.tree.nodes[s.tree.root])
	root.IsOutcome, root.Candidate = false, Candidate[M]{Visits: root.Visits, Value: -root.Value, Mean: -root.Mean, Prior: 1, Proven: root.Proven}
	return root
}

// Children returns every legal move or outcome after the node, best first, or none if it is a leaf.
func (n Node[M]) Children() (children []Node[M]) {
	s, parent := n.search, new(Parent)
	s.describe(parent, n.position, s.explorationUnit(n.position), rand.New(new(rand.PCG))) // reading must not change the next run
	sorted := slices.Clone(s.tree.children(n.position))
	slices.SortStableFunc(sorted, s.bestFirst(n.position))
	for i := range sorted {
		child, view := &sorted[i], s.view(&sorted[i])
		if child.visits > 0 && !child.proven && child.role != outcome {
			view.Exploration = s.urgency(parent, child) - s.config.RAVE.blend(&child.tally, child.amaf)
		}
		children = append(children, view)
	}
	return children
}

func (s *Search[M]) view(edge *node[M]) Node[M] {
	position := s.tree.positionOf(edge)
	return Node[M]{search: s, position: position, IsOutcome: edge.role == outcome, PositionVisits: int64(position.visits), Candidate: Candidate[M]{
		Move: edge.move, Visits: int64(edge.visits), Value: edge.value(), Mean: edge.sum / max(1, edge.visits), Prior: float64(edge.prior),
		AMAFVisits: int64(edge.amaf.visits), AMAFMean: edge.amaf.sum / max(1, edge.amaf.visits), Pruned: edge.role == pruned, Proven: edge.proven,
	}}
}
