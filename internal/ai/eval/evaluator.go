package eval

import (
	"darkchess/cdc"
	"darkchess/internal/base/memory"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/material"
)

// Evaluator runs the networks. It caches, so each goroutine needs its own.
type Evaluator struct {
	// These two come first, so that their rows lie on whole cache lines.
	policySums Sums
	material   MaterialPass

	faceUp, faceDown phase
	policy           policyNetwork
	// These serve a board that has a weak side: see [Board.MarkWeak].
	hopeful       phase
	hopefulPolicy policyNetwork
	// verdicts remembers the material networks' outputs: a search meets few materials.
	verdicts *[1 << verdictBits]verdict
	// forecasts remembers whole evaluations, and has about a quarter of those asked for. A larger one
	// has more, but no longer fits the processor's cache, and is slower.
	forecasts *[1 << forecastBits]Cached
}

type phase struct {
	weights *Networks
	pieces  pieceNetwork
}

const verdictBits, forecastBits = 13, 11

// verdict fills three cache lines. The kernel in assembly knows its layout.
type verdict struct {
	mixed  [Mixed]float32
	gains  gains
	logits [HeadGains]float32
	// lead is the mover's present one, as a share of [cdc.FullMaterial].
	lead float32
	key  materialKey
}

type materialKey struct {
	living, hidden material.Set
	mover          uint32 // the colour, plus 1 face up and 3 face down, so that no key is zero
}

// New returns an evaluator on the fastest code that the processor can run.
// The weights must not change while it is in use.
func New(weights *Weights) *Evaluator {
	e := newBlank()
	e.Load(weights)
	return e
}

// NewFaceUp is like [New], for an evaluator that only forecasts face-up boards with no weak side.
func NewFaceUp(networks *Networks) *Evaluator {
	e := newBlank()
	e.faceUp.load(networks)
	return e
}

func newBlank() *Evaluator {
	e := &Evaluator{
		verdicts:  (*[1 << verdictBits]verdict)(memory.Table[verdict](1 << verdictBits)),
		forecasts: new([1 << forecastBits]Cached),
	}
	sights := []*sight{&e.faceUp.pieces.sight, &e.faceDown.pieces.sight, &e.policy.sight, &e.hopeful.pieces.sight, &e.hopefulPolicy.sight}
	tables := memory.Table[sightTables](len(sights))
	for i, s := range sights {
		s.sightTables = &tables[i]
	}
	return e
}

// Load takes other weights. Any [Sums] of the earlier ones are then of no use.
func (e *Evaluator) Load(weights *Weights) {
	e.faceUp.load(&weights.FaceUp)
	e.faceDown.load(weights.ForFaceDown())
	e.policy.load(&weights.Policy)
	e.forget()
}

// LoadHope takes the networks for boards that have a weak side.
func (e *Evaluator) LoadHope(networks *Networks, policy *Policy) {
	e.hopeful.load(networks)
	e.hopefulPolicy.load(policy)
	e.forget()
}

func (p *phase) load(weights *Networks) {
	p.weights = weights
	p.pieces.load(weights)
}

func (e *Evaluator) forget() {
	clear(e.verdicts[:])
	clear(e.forecasts[:])
}

func (e *Evaluator) phaseOf(b *Board) *phase {
	switch {
	case b.FaceDown != 0:
		return &e.faceDown
	case b.Hidden != 0:
		return &e.hopeful
	}
	return &e.faceUp
}

// spread is 2^64 over the golden ratio: multiples of it differ in every bit.
const spread = 0x9e3779b97f4a7c15

// Cached is a place for one position's forecast. It fills a cache line.
type Cached struct {
	Key      uint64
	Forecast Forecast
	_        [16]byte
}

// Cache returns the place for the forecast of a board with some hash and [Board.Quiet], and the key that it has while it holds that one.
func (e *Evaluator) Cache(hash uint64, quiet int16) (place *Cached, key uint64) {
	key = hash + uint64(QuietStage(int(quiet)))*spread
	return &e.forecasts[key>>(64-forecastBits)], key
}

// Forecast estimates how the game ends from a board whose sums are up to date.
// It is meant for positions in which the best move is no capture.
func (e *Evaluator) Forecast(forecast *Forecast, b *Board, sums *Sums) {
	p, key, v := e.phaseOf(b), materialKey{b.Living, b.Hidden, 1 + uint32(b.Turn) + 2*min(b.FaceDown, 1)}, e.verdictFor(b)
	if v.key != key {
		e.judgeMaterial(v, p.weights, b)
		v.key = key
	}
	mover, other := &forecast[b.Turn&1], &forecast[b.Turn&1^1]
	if w, stage := p.weights, QuietStage(int(b.Quiet)); p.pieces.vector {
		forecastAVX2(mover, other, sums, &b.Squares, b.FaceUp(), &p.pieces.outputs[b.Turn&1], v, &w.Mix, &w.QuietMix[stage], &w.Final, w.Quiet[stage])
	} else {
		pass := MixingPass{Units: v.mixed}
		pass.Run(p.weights, b, &v.logits, p.pieces.sumUp(&pass.Traits, sums, b, &v.gains))
		mover.set(pass.Logits[HeadWin], pass.Logits[HeadWinLead], v.lead)
		other.set(pass.Logits[HeadLoss], pass.Logits[HeadLossLead], -v.lead)
	}
	if p == &e.hopeful {
		strong := b.Weak().Opponent()
		forecast[strong&1].WinLead *= b.LeadUnit(strong)
	}
}

func (e *Evaluator) verdictFor(b *Board) *verdict {
	return &e.verdicts[((uint64(b.Hidden)<<32|uint64(b.Living))*spread+uint64(b.Turn))*spread>>(64-verdictBits)]
}

func (e *Evaluator) judgeMaterial(v *verdict, weights *Networks, b *Board) {
	e.material.Run(weights, b)
	heads := &e.material.Heads
	v.logits, v.mixed = [HeadGains]float32(heads[:]), [Mixed]float32(heads[HeadMixed:])
	v.lead = float32(b.Living.Lead(b.Turn)) / cdc.FullMaterial
	for piece := range cdc.Piece(cdc.NumPieces) {
		gain := float64(Sigmoid(heads[HeadGains+Relative(b.Turn, piece)]) * gainScale)
		v.gains[piece] = int16(min(int32(gain+0.5), gainScale-1))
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
