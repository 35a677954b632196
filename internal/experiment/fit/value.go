package fit

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/bitboard"
)

// valueModel runs one phase's evaluation forwards and backwards.
// It holds what the last forward pass found.
//
// Pieces of one colour and kind share their weights after the first layer, so their units
// are added up first. Rows by piece are by the [eval.Relative] one: red is the side to move.
type valueModel struct {
	units [cdc.NumSquares]row
	// starts holds what a piece's units are before it looks at the board, and outputs their totals times their weights.
	starts, totals, outputs byPiece
	// scaled, slopes and biases hold the slopes of the outputs, of the totals and of the starts.
	scaled, slopes, biases byPiece
	gains                  [cdc.NumPieces]float32
	// present is the set of pieces that are face up.
	present  uint32
	material eval.MaterialPass
	mixing   eval.MixingPass
}

type byPiece [cdc.NumPieces]row

// relativeOf holds each piece as the side to move sees it, and its observer.
var relativeOf = func() (table [2][16]struct {
	observer
	piece cdc.Piece
}) {
	for turn := range cdc.NoColor {
		for piece := range cdc.Piece(cdc.NumPieces) {
			table[turn][piece].observer, table[turn][piece].piece = observer{piece.Color(), piece.Kind()}, eval.Relative(turn, piece)
		}
	}
	return table
}()

// look runs the first layer.
func (m *valueModel) look(w *eval.Networks, s *sight, b *eval.Board) {
	var (
		pick    vector.Pick
		present uint32
	)
	starts, relatives := rowsOf(&w.Turn), &relativeOf[b.Turn]
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		present |= 1 << b.Squares[bitboard.First(rest)]
	}
	m.present, m.totals = present, byPiece{}
	if b.Hidden != 0 {
		for rest := present; rest != 0; rest &= rest - 1 {
			r := &relatives[bitboard.First(rest)]
			r.pickPool(&pick, b)
			vector.AddPicked(&m.starts[r.piece], &starts[r.piece], s.weights, &pick)
		}
		starts = m.starts[:]
	}
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		from := cdc.Square(bitboard.First(rest))
		r := &relatives[b.Squares[from]]
		r.pickBoard(&pick, b, from)
		vector.Activate(&m.units[from], &m.totals[r.piece], &starts[r.piece], s.weights, &pick)
	}
}

func (m *valueModel) forward(w *eval.Networks, s *sight, b *eval.Board) *[eval.HeadGains]float32 {
	m.material.Run(w, b)
	for piece := range m.gains {
		m.gains[piece] = eval.Sigmoid(m.material.Heads[eval.HeadGains+piece])
	}
	m.look(w, s, b)
	var pooled row
	vector.Multiply(eval.Flat(&m.outputs), eval.Flat(&m.totals), eval.Flat(&w.Out))
	vector.Combine(pooled[:], eval.Flat(&m.outputs), m.gains[:])
	var situation float32
	for i := range m.mixing.Traits {
		m.mixing.Traits[i] = pooled[2*i] + pooled[2*i+1]
		situation += m.mixing.Traits[i]
	}
	m.mixing.Units = [eval.Mixed]float32(m.material.Heads[eval.HeadMixed:])
	m.mixing.Run(w, b, (*[eval.HeadGains]float32)(m.material.Heads[:]), situation)
	return &m.mixing.Logits
}

// loss returns the cross-entropy of the chances of winning, and of the leads where it is won.
func (m *valueModel) loss(w *eval.Networks, s *sight, e *example) (total float64) {
	logits := m.forward(w, s, &e.board)
	entropy := func(logit, weight, target float32) float64 {
		return float64(float64(weight)*math.Log1p(math.Exp(float64(logit)))) - float64(target*logit)
	}
	for side, target := range e.target {
		total += entropy(logits[eval.HeadWin+side], 1, target.win) + entropy(logits[eval.HeadWinLead+side], target.win, target.winTimesLead)
	}
	return total
}

// learn adds the gradient of an example's loss.
func (m *valueModel) learn(w *eval.Networks, s *sight, e *example, gradient *eval.Networks) {
	logits := m.forward(w, s, &e.board)
	var heads [eval.NumHeads]float32
	for side, target := range e.target {
		heads[eval.HeadWin+side] = eval.Sigmoid(logits[eval.HeadWin+side]) - target.win
		if !e.leadless {
			heads[eval.HeadWinLead+side] = float32(target.win*eval.Sigmoid(logits[eval.HeadWinLead+side])) - target.winTimesLead
		}
	}
	pooled := m.learnMixing(w, eval.QuietStage(int(e.board.Quiet)), &heads, gradient)
	var byGain [cdc.NumPieces]float32
	vector.Dots(pooled[:], eval.Flat(&m.outputs), byGain[:])
	for piece, gain := range m.gains {
		heads[eval.HeadGains+piece] = byGain[piece] * gain * (1 - gain)
	}
	m.learnMaterial(w, &heads, gradient)

	scaled, slopes := eval.Flat(&m.scaled), eval.Flat(&m.slopes)
	clear(scaled)
	vector.Spread(pooled[:], scaled, m.gains[:])
	vector.Multiply(slopes, scaled, eval.Flat(&m.totals))
	add(eval.Flat(&gradient.Out), slopes)
	vector.Multiply(slopes, scaled, eval.Flat(&w.Out))
	m.learnSight(s, &e.board)
	add(eval.Flat(&gradient.Turn), eval.Flat(&m.biases))
}

// learnSight takes the slopes of the totals back through the first layer.
func (m *valueModel) learnSight(s *sight, b *eval.Board) {
	relatives := &relativeOf[b.Turn]
	m.biases = byPiece{}
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		from := cdc.Square(bitboard.First(rest))
		r := &relatives[b.Squares[from]]
		s.addBoard(r.observer, b, from, &m.biases[r.piece], &m.slopes[r.piece], &m.units[from])
	}
	for rest := m.present; rest != 0 && b.Hidden != 0; rest &= rest - 1 {
		r := &relatives[bitboard.First(rest)]
		s.addPool(r.observer, b, &m.biases[r.piece])
	}
}

// learnMixing fills in the slopes of the second layer's biases, and returns those of the pieces' pooled outputs.
func (m *valueModel) learnMixing(w *eval.Networks, stage int, heads *[eval.NumHeads]float32, gradient *eval.Networks) (pooled row) {
	logits, units := heads[:eval.HeadGains], heads[eval.HeadMixed:]
	gradient.Quiet[stage] += logits[eval.HeadWin] + logits[eval.HeadLoss]
	vector.Spread(m.mixing.Units[:], eval.Flat(&gradient.Final), logits)
	vector.Combine(units, eval.Flat(&w.Final), logits)
	vector.Mask(units, m.mixing.Units[:])
	add(gradient.QuietMix[stage][:], units)
	vector.Spread(units, eval.Flat(&gradient.Mix), m.mixing.Traits[:])
	var (
		traits    [eval.Traits]float32
		situation float32
	)
	vector.Dots(units, eval.Flat(&w.Mix), traits[:])
	for head, share := range eval.SituationShares {
		situation += float32(share * logits[head])
	}
	for i := range pooled {
		pooled[i] = traits[i/2] + situation
	}
	return pooled
}

func (m *valueModel) learnMaterial(w *eval.Networks, heads *[eval.NumHeads]float32, gradient *eval.Networks) {
	var units [eval.Hidden]float32
	add(gradient.HeadBias[:], heads[:])
	vector.Backward(units[:], m.material.Units[:], heads[:], eval.Flat(&w.Heads), eval.Flat(&gradient.Heads))
	vector.Scatter(units[:], eval.Flat(&gradient.Inputs), m.material.Inputs)
}
