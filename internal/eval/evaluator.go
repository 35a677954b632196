package eval

import (
	"darkchess/cdc"
	"darkchess/internal/material"
)

// Evaluator runs the networks. It caches, so each goroutine needs its own.
type Evaluator struct{ faceUp, faceDown phase }

// phase runs one pair of networks.
type phase struct {
	weights *Networks
	pieces  pieceNetwork
	vector  bool
	// verdicts remembers the material network's outputs: a search meets few materials.
	verdicts [1 << verdictBits]verdict
}

const verdictBits = 14

type verdict struct {
	key    materialKey
	logits [HeadGains]float32
	gains  gains
	// lead is the mover's present one, as a share of [cdc.FullMaterial].
	lead float32
}

type materialKey struct {
	living, hidden material.Set
	mover          uint32 // one more than the colour, so that no key is zero
}

// New returns an evaluator on the fastest code that the processor can run.
// The weights must not change while it is in use.
func New(weights *Weights) *Evaluator {
	e := new(Evaluator)
	e.faceUp.load(&weights.FaceUp)
	e.faceDown.load(weights.ForFaceDown())
	return e
}

func (p *phase) load(weights *Networks) {
	p.weights, p.vector = weights, hasAVX2
	p.pieces.load(weights)
}

func (e *Evaluator) phaseOf(b *Board) *phase {
	if b.FaceDown != 0 {
		return &e.faceDown
	}
	return &e.faceUp
}

// Forecast estimates how the game ends from a board whose sums are up to date.
// It is meant for positions in which the best move is no capture.
func (e *Evaluator) Forecast(forecast *Forecast, b *Board, sums *Sums) {
	p, key := e.phaseOf(b), materialKey{b.Living, b.Hidden, 1 + uint32(b.Turn)}
	const spread = 0x9e3779b97f4a7c15
	v := &p.verdicts[((uint64(b.Hidden)<<32|uint64(b.Living))*spread+uint64(b.Turn))*spread>>(64-verdictBits)]
	if v.key != key {
		*v = p.judgeMaterial(b)
		v.key = key
	}
	situation := float32(float32(p.situation(sums, &b.Squares, b.FaceUp(), b.Turn, &v.gains)) / (sumScale * outScale))
	quiet, share := p.weights.Quiet[QuietStage(int(b.Quiet))], float32(LeadShare*situation)
	mover, other := &forecast[b.Turn&1], &forecast[b.Turn&1^1]
	mover.set(v.logits[HeadWin]+quiet+situation, v.logits[HeadWinLead]+share, v.lead)
	other.set(v.logits[HeadLoss]+quiet-situation, v.logits[HeadLossLead]-share, -v.lead)
}

func (p *phase) judgeMaterial(b *Board) verdict {
	var (
		buffer [NumInputs]*[Hidden]float32
		hidden [Hidden]float32
	)
	for _, row := range p.weights.AppendInputs(buffer[:0], b) {
		AddRow(hidden[:], row[:])
	}
	heads := p.weights.HeadsOf(&hidden)
	v := verdict{logits: [HeadGains]float32(heads[:]), lead: float32(b.Living.Lead(b.Turn)) / cdc.FullMaterial}
	for piece := range cdc.Piece(cdc.NumPieces) {
		v.gains[piece] = fixed(Sigmoid(heads[HeadGains+Relative(b.Turn, piece)]), gainScale)
	}
	return v
}

// HeadsOf returns the material network's outputs, given the sum of its inputs' rows.
func (n *Networks) HeadsOf(hidden *[Hidden]float32) [NumHeads]float32 {
	heads := n.HeadBias
	for i, unit := range hidden {
		if unit > 0 {
			for head := range heads {
				heads[head] += float32(unit * n.Heads[head][i])
			}
		}
	}
	return heads
}

// AddRow adds a row of weights, whose length is a multiple of eight, to a sum.
// It takes most of the time of learning, so it is unrolled.
func AddRow(sum, row []float32) {
	for ; len(sum) >= 8; sum, row = sum[8:], row[8:] {
		s, r := (*[8]float32)(sum), (*[8]float32)(row)
		s[0], s[1], s[2], s[3] = s[0]+r[0], s[1]+r[1], s[2]+r[2], s[3]+r[3]
		s[4], s[5], s[6], s[7] = s[4]+r[4], s[5]+r[5], s[6]+r[6], s[7]+r[7]
	}
}
