// Package treeview copies the top of a search tree, and writes it as a table, as JSON or for Graphviz.
package treeview

import (
	"fmt"

	"darkchess/mcts"
)

// Node is a move of the tree. Its values, from -1 to 1, are for the player who made it.
type Node struct {
	// Move is empty at the root, whose values are for the side to move.
	Move        string  `json:"move"`
	Visits      int64   `json:"visits"`
	Value       float64 `json:"value"`
	Mean        float64 `json:"mean"`
	Prior       float64 `json:"prior"`
	RAVEVisits  int64   `json:"rave_visits"`
	RAVEMean    float64 `json:"rave_mean"`
	Exploration float64 `json:"exploration"`
	// State is "open", "waiting", "pruned" or "proven".
	State string `json:"state"`
	// Outcome is set if chance picks the move, and Transposed if its position has been reached by other moves too.
	Outcome    bool   `json:"outcome,omitempty"`
	Transposed bool   `json:"transposed,omitempty"`
	Children   []Node `json:"children,omitempty"`
}

// NodeOf copies a node without its children.
func NodeOf[M mcts.Move](n mcts.Node[M], move string) Node {
	return Node{
		Move: move, Visits: n.Visits, Value: n.Value, Mean: n.Mean, Prior: n.Prior, RAVEVisits: n.AMAFVisits, RAVEMean: n.AMAFMean,
		Exploration: n.Exploration, State: n.State(), Outcome: n.IsOutcome, Transposed: n.PositionVisits > n.Visits,
	}
}

// Notation names the moves of a game that it is walked through.
type Notation[M mcts.Move] interface {
	MoveText(move M) string
	Play(move M)
	Undo()
}

// MaxNodes bounds a copy. A graph can unfold into far more nodes than it has.
const MaxNodes = 1_000_000

// Copy returns a node with some levels below it. The notation must be at its position.
func Copy[M mcts.Move](from mcts.Node[M], levels int, notation Notation[M]) (Node, error) {
	room := MaxNodes
	var below func(n mcts.Node[M], move string, levels int) Node
	below = func(n mcts.Node[M], move string, levels int) Node {
		copied := NodeOf(n, move)
		if room--; levels == 0 || room < 0 {
			return copied
		}
		for _, child := range n.Children() {
			text := notation.MoveText(child.Move)
			notation.Play(child.Move)
			copied.Children = append(copied.Children, below(child, text, levels-1))
			notation.Undo()
		}
		return copied
	}
	root := below(from, "", levels)
	if room < 0 {
		return Node{}, fmt.Errorf("%d levels of the tree have over %d nodes: ask for fewer", levels, MaxNodes)
	}
	return root, nil
}
