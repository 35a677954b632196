package fit

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/bitboard"
)

// valueModel runs one phase's evaluation in floating point, and backwards.
// It holds what the last forward pass found.
type valueModel struct {
	views    [2]view
	material eval.MaterialPass
	pieces   [cdc.NumSquares]valuePiece
	count    int
	mixing   eval.MixingPass
}

type valuePiece struct {
	observer
	// relative is red if the piece's side is to move.
	relative cdc.Piece
	gain     float32
	outputs  row
}

func (m *valueModel) forward(w *eval.Networks, b *eval.Board) *[eval.HeadGains]float32 {
	m.material.Run(w, b)
	m.views[cdc.Red].of(b, cdc.Red)
	m.views[cdc.Black].of(b, cdc.Black)
	var pooled row
	m.count = 0
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		square, p := cdc.Square(bitboard.First(rest)), &m.pieces[m.count]
		m.count++
		p.relative = eval.Relative(b.Turn, b.Squares[square])
		p.kind, p.gain = p.relative.Kind(), eval.Sigmoid(m.material.Heads[eval.HeadGains+p.relative])
		p.units = w.Turn[p.relative.Color()][p.kind]
		p.look(&w.Sight, &m.views[b.Squares[square].Color()], square)
		vector.Multiply(p.outputs[:], p.units[:], w.Out[p.relative.Color()][p.kind][:])
		addScaled(pooled[:], p.outputs[:], p.gain)
	}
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
func (m *valueModel) loss(w *eval.Networks, e *example) (total float64) {
	logits := m.forward(w, &e.board)
	entropy := func(logit, weight, target float32) float64 {
		return float64(weight)*math.Log1p(math.Exp(float64(logit))) - float64(target*logit)
	}
	for side, target := range e.target {
		total += entropy(logits[eval.HeadWin+side], 1, target.win) + entropy(logits[eval.HeadWinLead+side], target.win, target.winTimesLead)
	}
	return total
}

// learn adds the gradient of an example's loss.
func (m *valueModel) learn(w *eval.Networks, e *example, gradient *eval.Networks) {
	logits := m.forward(w, &e.board)
	var heads [eval.NumHeads]float32
	for side, target := range e.target {
		heads[eval.HeadWin+side] = eval.Sigmoid(logits[eval.HeadWin+side]) - target.win
		heads[eval.HeadWinLead+side] = target.win*eval.Sigmoid(logits[eval.HeadWinLead+side]) - target.winTimesLead
	}
	pooled := m.learnMixing(w, eval.QuietStage(int(e.board.Quiet)), &heads, gradient)
	for i := range m.count {
		p := &m.pieces[i]
		var byGain [1]float32
		vector.Dots(pooled[:], p.outputs[:], byGain[:])
		heads[eval.HeadGains+p.relative] += byGain[0] * p.gain * (1 - p.gain)

		var scaled, slopes row
		waits := p.relative.Color()
		addScaled(scaled[:], pooled[:], p.gain)
		vector.Multiply(slopes[:], scaled[:], p.units[:])
		addScaled(gradient.Out[waits][p.kind][:], slopes[:], 1)
		vector.Multiply(slopes[:], scaled[:], w.Out[waits][p.kind][:])
		p.learn(&gradient.Sight, &slopes)
		addScaled(gradient.Turn[waits][p.kind][:], slopes[:], 1)
	}
	m.learnMaterial(w, &heads, gradient)
}

// learnMixing fills in the slopes of the second layer's biases, and returns those of the pieces' pooled outputs.
func (m *valueModel) learnMixing(w *eval.Networks, stage int, heads *[eval.NumHeads]float32, gradient *eval.Networks) (pooled row) {
	logits, units := heads[:eval.HeadGains], heads[eval.HeadMixed:]
	gradient.Quiet[stage] += logits[eval.HeadWin] + logits[eval.HeadLoss]
	vector.Spread(m.mixing.Units[:], eval.Flat(&gradient.Final), logits)
	vector.Combine(units, eval.Flat(&w.Final), logits)
	vector.Mask(units, m.mixing.Units[:])
	addScaled(gradient.QuietMix[stage][:], units, 1)
	vector.Spread(units, eval.Flat(&gradient.Mix), m.mixing.Traits[:])
	var (
		traits    [eval.Traits]float32
		situation float32
	)
	vector.Dots(units, eval.Flat(&w.Mix), traits[:])
	for head, share := range eval.SituationShares {
		situation += share * logits[head]
	}
	for i := range pooled {
		pooled[i] = traits[i/2] + situation
	}
	return pooled
}

func (m *valueModel) learnMaterial(w *eval.Networks, heads *[eval.NumHeads]float32, gradient *eval.Networks) {
	var units [eval.Hidden]float32
	addScaled(gradient.HeadBias[:], heads[:], 1)
	vector.Spread(heads[:], eval.Flat(&gradient.Heads), m.material.Units[:])
	vector.Dots(heads[:], eval.Flat(&w.Heads), units[:])
	vector.Mask(units[:], m.material.Units[:])
	vector.Scatter(units[:], eval.Flat(&gradient.Inputs), m.material.Inputs)
}
