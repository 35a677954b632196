package solver

import (
	"slices"

	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

func names(squares []rules.Square) []string {
	list := make([]string, len(squares))
	for i, square := range squares {
		list[i] = square.String()
	}
	return list
}

// addNode adds a proven node with the attacker to move, once, and returns its index.
func addNode(t *proof.Tree, n *node, added map[*node]int) int {
	if index, known := added[n]; known {
		return index
	}
	index := len(t.Nodes)
	added[n], t.Nodes = index, append(t.Nodes, proof.Node{Fours: names(n.fours)})
	if n.fours == nil {
		attack, replies := n.edges[0], map[string]int{}
		for _, defence := range attack.to.edges {
			replies[defence.move.String()] = addNode(t, defence.to, added)
		}
		t.Nodes[index] = proof.Node{Move: attack.move.String(), Replies: replies, Fours: names(attack.to.fours)}
	}
	return index
}

// line returns the moves from a proven node, with the attacker to move, up to the five.
func (s *Solver) line(n *node) (moves []rules.Square) {
	if n.fours == nil {
		attack := n.edges[0]
		defence := attack.to.longestDefence()
		s.board.Place(s.attacker, attack.move)
		s.board.Place(s.defender, defence.move)
		defer s.board.Remove(s.attacker, attack.move)
		defer s.board.Remove(s.defender, defence.move)
		return append([]rules.Square{attack.move, defence.move}, s.line(defence.to)...)
	}
	if s.board.Fives(s.attacker).Has(n.fours[0]) {
		return n.fours
	}
	s.playFours(s.attacker, n.fours, func(four rules.Square, fives shape.Set) {
		moves = append(moves, four)
		// The first is the block. Of two fours, the second is the five.
		squares := slices.Collect(fives.All())
		moves = append(moves, squares[:min(2, len(squares))]...)
	})
	return moves
}

// Plan returns the attacker's move in each position of the last search's win, by [shape.Board.Key].
// It leaves out the wins by fours, which are quickly found again.
func (s *Solver) Plan(win Answer) map[uint64]rules.Square {
	plan := map[uint64]rules.Square{}
	var add func(n *node, key uint64)
	add = func(n *node, key uint64) {
		if _, known := plan[key]; known || n.fours != nil {
			return
		}
		attack := n.edges[0]
		plan[key] = attack.move
		for _, defence := range attack.to.edges {
			add(defence.to, key^shape.StoneKey(s.attacker, attack.move)^shape.StoneKey(s.defender, defence.move))
		}
	}
	add(win.root, s.board.Key())
	return plan
}
