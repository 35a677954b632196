package solver

import (
	"slices"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
)

func names(squares []rules.Square) []string {
	list := make([]string, len(squares))
	for i, square := range squares {
		list[i] = square.String()
	}
	return list
}

// treeWriter spells a plan out, with a node for each position.
type treeWriter struct {
	*Solver
	tree    *proof.Tree
	indexes map[uint64]int
	// lines holds each node's longest.
	lines [][]rules.Square
}

// Tree returns the solution tree of the last search's win, and both sides' moves up to the five, against the longest defence.
func (s *Solver) Tree(win Answer) (tree *proof.Tree, line []rules.Square) {
	s.begin(s.board, s.attacker, func(int) bool { return false })
	var stones [2][]rules.Square
	for _, stone := range s.board.Stones() {
		stones[stone.Side] = append(stones[stone.Side], stone.Square)
	}
	tree = &proof.Tree{Version: proof.Version, Attacker: names(stones[s.attacker]), Defender: names(stones[s.defender])}
	tree.Size, tree.Exact = s.board.Rules()
	w := treeWriter{Solver: s, tree: tree, indexes: map[uint64]int{}}
	w.add(win.Plan)
	return tree, w.lines[0]
}

// add returns the index of the node for the board, on which a plan wins.
func (w *treeWriter) add(p plan.Plan) int {
	if index, known := w.indexes[w.board.Key()]; known {
		return index
	}
	index := len(w.lines)
	w.indexes[w.board.Key()], w.lines, w.tree.Nodes = index, append(w.lines, nil), append(w.tree.Nodes, proof.Node{})
	if win, line := w.byFours(p); win != nil {
		w.tree.Nodes[index].Fours, w.lines[index] = names(win), line
		return index
	}
	w.board.Place(w.attacker, p.Move())
	defer w.board.Undo()
	win, _ := w.byFours(p.Otherwise())
	n := proof.Node{Move: p.Move().String(), Replies: map[string]int{}, Fours: names(win)}
	replies, _ := w.trial.Zone(w.board, w.attacker, plan.Fours(win))
	for reply := range replies.All() {
		w.board.Place(w.defender, reply)
		next := w.add(p.After(w.board))
		w.board.Undo()
		if n.Replies[reply.String()] = next; 2+len(w.lines[next]) > len(w.lines[index]) {
			w.lines[index] = append([]rules.Square{p.Move(), reply}, w.lines[next]...)
		}
	}
	w.tree.Nodes[index] = n
	return index
}

// byFours returns a plan's moves and both sides' line, if it wins by fours alone.
func (w *treeWriter) byFours(p plan.Plan) (win, line []rules.Square) {
	b := w.board
	if five, n := b.Fives(w.attacker).First(); n > 0 {
		return []rules.Square{five}, []rules.Square{five}
	}
	defer b.UndoTo(len(b.Stones()))
	for ; b.Fours(w.attacker).Has(p.Move()); p = p.After(b) {
		b.Place(w.attacker, p.Move())
		// The first is the block. Of two fours, the second is the five.
		fives := slices.Collect(b.Fives(w.attacker).All())
		if win, line = append(win, p.Move()), append(line, p.Move(), fives[0]); len(fives) > 1 {
			return win, append(line, fives[1])
		}
		b.Place(w.defender, fives[0])
	}
	return nil, nil
}
