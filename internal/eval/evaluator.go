package eval

import (
	"darkchess/cdc"
	"darkchess/internal/material"
)

// Evaluator runs the networks. It caches, so each goroutine needs its own.
type Evaluator struct {
	weights *Weights
	pieces  pieceNetwork
	vector  bool
	// verdicts remembers the material network's outputs: a search meets few materials.
	verdicts [1 << verdictBits]verdict
}

const verdictBits = 14

type verdict struct {
	key    uint64 // never zero
	logits [HeadGains]float32
	gains  gains
	// lead is the mover's present one, as a share of [cdc.FullMaterial].
	lead float32
}

// New returns an evaluator on the fastest code that the processor can run.
// The weights must not change while it is in use.
func New(weights *Weights) *Evaluator {
	e := &Evaluator{weights: weights, vector: hasAVX2}
	e.pieces.load(weights)
	return e
}

// Board is what the networks read of a position.
type Board struct {
	Squares [cdc.NumSquares]cdc.Piece
	Sides   [2]uint32 // bitboards
	Living  material.Set
	Turn    cdc.Color
	// Quiet counts the plies since the last capture.
	Quiet uint8
}

// Occupied returns the bitboard of all pieces.
func (b *Board) Occupied() uint32 { return b.Sides[cdc.Red] | b.Sides[cdc.Black] }

// Forecast estimates how the game ends from a board whose sums are up to date.
// It is meant for positions in which the best move is no capture.
func (e *Evaluator) Forecast(forecast *Forecast, b *Board, sums *Sums) {
	key := 1<<33 | uint64(b.Turn)<<32 | uint64(b.Living)
	v := &e.verdicts[key*0x9e3779b97f4a7c15>>(64-verdictBits)]
	if v.key != key {
		*v = e.judgeMaterial(b.Living, b.Turn)
		v.key = key
	}
	situation := float32(float32(e.situation(sums, &b.Squares, b.Occupied(), b.Turn, &v.gains)) / (sumScale * outScale))
	quiet, share := e.weights.Quiet[QuietStage(int(b.Quiet))], float32(LeadShare*situation)
	mover, other := &forecast[b.Turn&1], &forecast[b.Turn&1^1]
	mover.set(v.logits[HeadWin]+quiet+situation, v.logits[HeadWinLead]+share, v.lead)
	other.set(v.logits[HeadLoss]+quiet-situation, v.logits[HeadLossLead]-share, -v.lead)
}

func (e *Evaluator) judgeMaterial(living material.Set, mover cdc.Color) verdict {
	var (
		buffer [NumInputs]int
		hidden [Hidden]float32
	)
	for _, input := range AppendInputs(buffer[:0], living, mover) {
		for i, weight := range &e.weights.Inputs[input] {
			hidden[i] += weight
		}
	}
	heads := e.weights.HeadBias
	for i, unit := range &hidden {
		if unit > 0 {
			for head := range heads {
				heads[head] += float32(unit * e.weights.Heads[head][i])
			}
		}
	}
	v := verdict{logits: [HeadGains]float32(heads[:]), lead: float32(living.Lead(mover)) / cdc.FullMaterial}
	for piece := range cdc.Piece(cdc.NumPieces) {
		v.gains[piece] = fixed(Sigmoid(heads[HeadGains+Relative(mover, piece)]), gainScale)
	}
	return v
}
