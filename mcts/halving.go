package mcts

import (
	"cmp"
	"slices"
)

// halving is sequential halving (Karnin et al., 2013), which looks for the root's best move and does not
// care what the looking scores. A round visits every move alike. The better half go on to the next round, with twice
// the visits each. When one is left, all start again, so the budget need not be known (Sagers et al., 2024).
type halving struct {
	// left indexes the root's children that are in this round, which gives each of them some visits.
	left         []int
	each, handed int
}

func (w *worker[M]) isHalving() bool { return w.config.Halving && len(w.path) == 1 }

func (w *worker[M]) nextByHalving(root *node[M]) *node[M] {
	h, children := &w.run.halving, w.tree.children(root)
	if h.handed == h.each*len(h.left) {
		slices.SortStableFunc(h.left, func(a, b int) int { return cmp.Compare(children[b].value(), children[a].value()) })
		h.left, h.each, h.handed = h.left[:(len(h.left)+1)/2], 2*h.each, 0
		if len(h.left) < 2 {
			h.left, h.each = h.left[:0], 1
			for i := range children {
				h.left, children[i].role = append(h.left, i), ordinary
			}
		}
	}
	h.handed++
	return &children[h.left[h.handed%len(h.left)]]
}
