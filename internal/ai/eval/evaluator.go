package eval

import (
	"darkchess/cdc"
	"darkchess/internal/chess/material"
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
	var buffer [NumInputs]*[Hidden]float32
	hidden := SumRows(p.weights.AppendInputs(buffer[:0], b))
	heads := p.weights.HeadsOf(&hidden)
	v := verdict{logits: [HeadGains]float32(heads[:]), lead: float32(b.Living.Lead(b.Turn)) / cdc.FullMaterial}
	for piece := range cdc.Piece(cdc.NumPieces) {
		v.gains[piece] = fixed(Sigmoid(heads[HeadGains+Relative(b.Turn, piece)]), gainScale)
	}
	return v
}
