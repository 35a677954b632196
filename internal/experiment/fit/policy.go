package fit

import (
	"math"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/repeatable"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/bitboard"
)

// policyModel runs the policy in floating point, and backwards. It holds what the last forward pass found.
type policyModel struct {
	view      view
	observers [cdc.NumSquares]observer
	// movers is the set of squares that a move starts from.
	movers  uint32
	moves   []cdc.Move
	chances []float32
}

func (m *policyModel) forward(w *eval.Policy, b *eval.Board) {
	m.view.of(b, b.Turn)
	m.moves = bitboard.AppendCaptures(m.moves[:0], &b.Board, uint8(b.Turn))
	m.moves = bitboard.AppendFlips(bitboard.AppendSteps(m.moves, &b.Board, uint8(b.Turn)), &b.Board)
	m.movers, m.chances = 0, slices.Grow(m.chances[:0], len(m.moves))[:len(m.moves)]
	for i, move := range m.moves {
		o := &m.observers[move.From()]
		if m.movers&(1<<move.From()) == 0 {
			m.movers |= 1 << move.From()
			if o.kind, o.units = eval.CoveredKind, (row{}); !move.IsFlip() {
				o.kind = b.Squares[move.From()].Kind()
			}
			o.look(&w.Sight, &m.view, move.From())
		}
		vector.Dots(o.units[:], m.outOf(w, b, move), m.chances[i:i+1])
	}
	var total float32
	top := slices.Max(m.chances)
	for i, logit := range m.chances {
		const floor = -20 // smaller chances would end as slow denormals
		m.chances[i] = float32(repeatable.Exp(float64(max(logit-top, floor))))
		total += m.chances[i]
	}
	for i := range m.chances {
		m.chances[i] /= total
	}
}

func (m *policyModel) outOf(w *eval.Policy, b *eval.Board, move cdc.Move) []float32 {
	return w.Out[m.observers[move.From()].kind][eval.Action(move, b.Squares[move.To()])][:]
}

// loss returns the cross-entropy of the search's move, and whether it is the first choice.
func (m *policyModel) loss(w *eval.Policy, e *example) (entropy float64, first bool) {
	m.forward(w, &e.board)
	best := slices.Index(m.moves, e.best)
	return -math.Log(float64(m.chances[best])), best == slices.Index(m.chances, slices.Max(m.chances))
}

// learn adds the gradient of an example's loss.
func (m *policyModel) learn(w *eval.Policy, e *example, gradient *eval.Policy) {
	m.forward(w, &e.board)
	var slopes [cdc.NumSquares]row
	for i, move := range m.moves {
		slope := m.chances[i]
		if move == e.best {
			slope--
		}
		addScaled(m.outOf(gradient, &e.board, move), m.observers[move.From()].units[:], slope)
		addScaled(slopes[move.From()][:], m.outOf(w, &e.board, move), slope)
	}
	for rest := m.movers; rest != 0; rest &= rest - 1 {
		m.observers[bitboard.First(rest)].learn(&gradient.Sight, &slopes[bitboard.First(rest)])
	}
}
