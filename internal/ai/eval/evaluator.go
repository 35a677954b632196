package eval

import (
	"darkchess/cdc"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/material"
)

// Evaluator runs the networks. It caches, so each goroutine needs its own.
type Evaluator struct {
	// verdicts remembers the material networks' outputs: a search meets few materials.
	verdicts         [1 << verdictBits]verdict
	policySums       Sums
	faceUp, faceDown phase
	policy           policyNetwork
	material         MaterialPass
}

type phase struct {
	weights *Networks
	pieces  pieceNetwork
}

const verdictBits = 13

type verdict struct {
	key    materialKey
	logits [HeadGains]float32
	// lead is the mover's present one, as a share of [cdc.FullMaterial].
	lead  float32
	gains gains
	mixed [Mixed]float32
}

type materialKey struct {
	living, hidden material.Set
	mover          uint32 // one more than the colour, so that no key is zero
}

// New returns an evaluator on the fastest code that the processor can run.
// The weights must not change while it is in use.
func New(weights *Weights) *Evaluator {
	e := new(Evaluator)
	e.faceUp.weights, e.faceDown.weights = &weights.FaceUp, weights.ForFaceDown()
	e.faceUp.pieces.load(e.faceUp.weights)
	e.faceDown.pieces.load(e.faceDown.weights)
	e.policy.load(&weights.Policy)
	return e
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
	v := &e.verdicts[((uint64(b.Hidden)<<32|uint64(b.Living))*spread+uint64(b.Turn))*spread>>(64-verdictBits)]
	if v.key != key {
		e.judgeMaterial(v, p.weights, b)
		v.key = key
	}
	pass := MixingPass{Units: v.mixed}
	pass.Run(p.weights, b, &v.logits, p.pieces.sumUp(&pass.Traits, sums, b, &v.gains))
	forecast[b.Turn&1].set(pass.Logits[HeadWin], pass.Logits[HeadWinLead], v.lead)
	forecast[b.Turn&1^1].set(pass.Logits[HeadLoss], pass.Logits[HeadLossLead], -v.lead)
}

func (e *Evaluator) judgeMaterial(v *verdict, weights *Networks, b *Board) {
	e.material.Run(weights, b)
	heads := &e.material.Heads
	v.logits, v.mixed = [HeadGains]float32(heads[:]), [Mixed]float32(heads[HeadMixed:])
	v.lead = float32(b.Living.Lead(b.Turn)) / cdc.FullMaterial
	for piece := range cdc.Piece(cdc.NumPieces) {
		v.gains[piece] = fixed(Sigmoid(heads[HeadGains+Relative(b.Turn, piece)]), gainScale)
	}
}

// MixingPass is the second layer at work on one board.
type MixingPass struct {
	// Traits and Units are its inputs. The latter start as the material network's biases.
	Traits [Traits]float32
	Units  [Mixed]float32
	Logits [HeadGains]float32
}

// Run finishes the pass, given the material network's logits and the sum of the traits.
func (m *MixingPass) Run(n *Networks, b *Board, byMaterial *[HeadGains]float32, situation float32) {
	stage := QuietStage(int(b.Quiet))
	vector.Gather(m.Units[:], n.QuietMix[stage][:], []int32{0})
	vector.Combine(m.Units[:], Flat(&n.Mix), m.Traits[:])
	vector.Mask(m.Units[:], m.Units[:])
	vector.Dots(m.Units[:], Flat(&n.Final), m.Logits[:])
	quiet := [HeadGains]float32{HeadWin: n.Quiet[stage], HeadLoss: n.Quiet[stage]}
	for head := range m.Logits {
		m.Logits[head] += byMaterial[head] + quiet[head] + float32(SituationShares[head]*situation)
	}
}
