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

// policyModel runs the policy forwards and backwards. It holds what the last forward pass found.
type policyModel struct {
	// units and slopes are by square, and starts and totals by kind: what it sees of the pool, and the slopes of that.
	units, slopes  [cdc.NumSquares]row
	starts, totals [observerKinds]row
	// movers is the set of squares that a move starts from, and kinds that of what stands there.
	movers, kinds uint32
	moves         []cdc.Move
	chances       []float32
	// froms and outs hold each move's row of units, and of [eval.Policy.Out].
	froms, outs [cdc.MaxMoves]int32
}

// kindOf holds the kind of observer that a piece is.
var kindOf = func() (table [16]cdc.Kind) {
	for piece := range cdc.Piece(cdc.NumPieces) {
		table[piece] = piece.Kind()
	}
	table[cdc.FaceDown] = eval.CoveredKind
	return table
}()

func (m *policyModel) forward(w *eval.Policy, s *sight, b *eval.Board) {
	m.listMoves(b)
	var pick vector.Pick
	starts := &zeros
	if b.Hidden != 0 {
		starts = &m.starts
		for rest := m.kinds; rest != 0; rest &= rest - 1 {
			o := observer{b.Turn, cdc.Kind(bitboard.First(rest))}
			o.pickPool(&pick, b)
			vector.AddPicked(&m.starts[o.kind], &zeros[0], s.weights, &pick)
		}
	}
	for rest := m.movers; rest != 0; rest &= rest - 1 {
		from := cdc.Square(bitboard.First(rest))
		o := observer{b.Turn, kindOf[b.Squares[from]]}
		o.pickBoard(&pick, b, from)
		vector.Activate(&m.units[from], &m.totals[o.kind], &starts[o.kind], s.weights, &pick)
	}
	vector.DotsAt(m.chances, m.units[:], m.froms[:], rowsOf(&w.Out), m.outs[:])
	softmax(m.chances)
}

// zeros are the starts where no piece is face down.
var zeros [observerKinds]row

func (m *policyModel) listMoves(b *eval.Board) {
	m.moves = bitboard.AppendCaptures(m.moves[:0], &b.Board, uint8(b.Turn))
	m.moves = bitboard.AppendFlips(bitboard.AppendSteps(m.moves, &b.Board, uint8(b.Turn)), &b.Board)
	m.chances = slices.Grow(m.chances[:0], len(m.moves))[:len(m.moves)]
	var movers, kinds uint32
	for i, move := range m.moves {
		kind := kindOf[b.Squares[move.From()]]
		movers, kinds = movers|1<<move.From(), kinds|1<<kind
		m.froms[i], m.outs[i] = int32(move.From()), int32(int(kind)*eval.NumActions+eval.Action(move, b.Squares[move.To()]))
	}
	m.movers, m.kinds = movers, kinds
}

// loss returns the cross-entropy of the search's move, and whether it is the first choice.
func (m *policyModel) loss(w *eval.Policy, s *sight, e *example) (entropy float64, first bool) {
	m.forward(w, s, &e.board)
	best := slices.Index(m.moves, e.best)
	return -math.Log(float64(m.chances[best])), best == slices.Index(m.chances, slices.Max(m.chances))
}

// learn adds the gradient of an example's loss.
func (m *policyModel) learn(w *eval.Policy, s *sight, e *example, gradient *eval.Policy) {
	if e.valueOnly {
		return
	}
	b := &e.board
	m.forward(w, s, b)
	m.chances[slices.Index(m.moves, e.best)]-- // which makes them the slopes of the logits
	m.slopes, m.totals = [cdc.NumSquares]row{}, [observerKinds]row{}
	vector.CombineAt(m.chances, rowsOf(&gradient.Out), m.outs[:], m.units[:], m.froms[:])
	vector.CombineAt(m.chances, m.slopes[:], m.froms[:], rowsOf(&w.Out), m.outs[:])
	for rest := m.movers; rest != 0; rest &= rest - 1 {
		from := cdc.Square(bitboard.First(rest))
		o := observer{b.Turn, kindOf[b.Squares[from]]}
		s.addBoard(o, b, from, &m.totals[o.kind], &m.slopes[from], &m.units[from])
	}
	for rest := m.kinds; rest != 0 && b.Hidden != 0; rest &= rest - 1 {
		kind := cdc.Kind(bitboard.First(rest))
		s.addPool(observer{b.Turn, kind}, b, &m.totals[kind])
	}
}

// A logit counts as at most maxGap below the highest: smaller chances would end as slow denormals.
const maxGap, stepsPerUnit = 20, 32

// falloff holds exp(-gap) in steps. A line between two of them is off by about one part in 10,000.
var falloff = func() (table [maxGap*stepsPerUnit + 2]float32) {
	for i := range table {
		table[i] = float32(repeatable.Exp(-float64(i) / stepsPerUnit))
	}
	return table
}()

// softmax turns logits into chances.
func softmax(logits []float32) {
	var total float32
	top := slices.Max(logits)
	for i, logit := range logits {
		place := float32((top - logit) * stepsPerUnit)
		if !(place < maxGap*stepsPerUnit) {
			place = maxGap * stepsPerUnit
		}
		step := int(place)
		logits[i] = falloff[step] + float32((place-float32(step))*(falloff[step+1]-falloff[step]))
		total += logits[i]
	}
	scale := 1 / total
	for i := range logits {
		logits[i] *= scale
	}
}
