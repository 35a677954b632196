package eval

import (
	"math/bits"

	"darkchess/cdc"
)

// Sums holds the piece network's sum for the piece on each square.
type Sums [cdc.NumSquares]row

// Change is a move as the piece network sees it.
type Change struct {
	From, To cdc.Square
	// Victim is what To held: [cdc.Empty] for a step, and [cdc.FaceDown] for a flip.
	Victim cdc.Piece
}

type (
	// outputs holds each piece's last layer, for one side to move.
	outputs [numCodes]struct{ bias, weights row }
	gains   [numCodes]int16
)

type pieceNetwork struct{ sight }

func (n *pieceNetwork) load(w *Networks) {
	n.sight.load(&w.Sight)
	for piece := range cdc.Piece(cdc.NumPieces) {
		for mover := range cdc.NoColor {
			output, waits := &n.outputs[mover][piece], piece.Color()^mover
			output.bias = fixedRow(&w.Turn[waits][piece.Kind()], sumScale)
			output.weights = fixedRow(&w.Out[waits][piece.Kind()], outScale)
		}
	}
}

// Refresh computes the sums of a board from nothing.
func (e *Evaluator) Refresh(sums *Sums, b *Board) {
	n := &e.phaseOf(b).pieces
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		square := cdc.Square(bits.TrailingZeros32(rest))
		n.look(&sums[square], b, square)
	}
}

// Update computes the sums of a board from those before the change that led to it.
func (e *Evaluator) Update(after, before *Sums, b *Board, change Change) {
	n, from, to := &e.phaseOf(b).pieces, &ways[change.From], &ways[change.To]
	if change.Victim == cdc.FaceDown {
		if b.FaceDown == 0 { // the other networks take over
			e.Refresh(after, b)
			return
		}
		from = &poolWays
	}
	piece := b.Squares[change.To]
	others, mover, victim := b.FaceUp()&^(1<<change.To), &n.kinds[piece], &n.kinds[change.Victim]
	if n.vector {
		start := n.surroundings(piece, piece.Kind(), change.To, b)
		updateAVX2(after, before, &b.Squares, others, &n.pairs[0], mover, victim, from, to, &after[change.To], start, e.verdictFor(b))
		return
	}
	n.look(&after[change.To], b, change.To)
	for ; others != 0; others &= others - 1 {
		s := bits.TrailingZeros32(others)
		left := &n.pairs[(mover[b.Squares[s]].seen+from[s].seen)/rowBytes]
		came := &n.pairs[(mover[b.Squares[s]].seen+to[s].seen)/rowBytes]
		taken := &n.pairs[(victim[b.Squares[s]].seen+to[s].seen)/rowBytes]
		sum, old := &after[s], &before[s]
		for i := range Width {
			sum[i] = old[i] - left[i] + came[i] - taken[i]
		}
	}
}

// traitScale turns the products of sums and outputs back into plain numbers.
const traitScale = 1.0 / (sumScale * outScale)

// sumUp writes the traits of a board, and returns their sum.
func (n *pieceNetwork) sumUp(traits *[Traits]float32, sums *Sums, b *Board, g *gains) float32 {
	last := &n.outputs[b.Turn&1]
	var parts [Traits]int32
	for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
		s := bits.TrailingZeros32(rest)
		output, gain := &last[b.Squares[s]], int32(g[b.Squares[s]])
		for i, sum := range &sums[s] {
			weight := (int32(output.weights[i])*gain + gainScale/2) >> 15
			parts[i/2] += int32(max(0, sum+output.bias[i])) * weight
		}
	}
	var total int32
	for i, part := range parts {
		traits[i], total = float32(part)*traitScale, total+part
	}
	return float32(float32(total) * traitScale)
}
