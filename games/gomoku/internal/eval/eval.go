// Package eval judges Gomoku positions and moves, by weights that package learn has fitted.
package eval

import (
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/vector"
)

// Evaluator keeps the network's sums for each stone of a board, and renews only those that are asked for.
type Evaluator struct {
	weights *Weights
	// rows holds black's row of each class, and then white's. The first half of each serves if black is to move.
	rows        []float32
	sums        []sums
	came, going []int32
}

// sums holds the rows of the classes that have come and gone. Weights are whole numbers, so the sums are exact.
type sums struct {
	key        uint64
	came, gone [2 * Units]float32
}

// New returns an evaluator.
func New(weights *Weights) *Evaluator {
	e := &Evaluator{weights: weights, rows: make([]float32, 0, 2*shape.Classes*2*Units), sums: make([]sums, rules.Squares+1)}
	for side := range 2 {
		for class := range weights.Rows {
			for i := range 2 * Units {
				e.rows = append(e.rows, float32(weights.Rows[class][side^i/Units][i%Units]))
			}
		}
	}
	return e
}

// Value returns the mover's chance as a logit, times [Logit].
func (e *Evaluator) Value(b *shape.Board, mover rules.Side) int {
	s, w, value := e.renew(b, len(b.Stones())), e.weights, 0
	came, gone := s.came[Units*mover:][:Units], s.gone[Units*mover:][:Units]
	for i := range Units {
		value += max(0, int(came[i]-gone[i])+int(w.Biases[i])) * int(w.Outputs[i])
	}
	return value * Logit / (One * One)
}

func (e *Evaluator) renew(b *shape.Board, stones int) *sums {
	s := &e.sums[stones]
	key, changes := b.Step(stones)
	if s.key == key {
		return s
	}
	if stones == 0 {
		*s = sums{}
	} else {
		*s = *e.renew(b, stones-1)
	}
	came, going := e.came[:0], e.going[:0]
	for _, c := range changes {
		first := int32(c.Side) * int32(shape.Classes)
		came, going = append(came, (first+int32(c.Now))*2*Units), append(going, (first+int32(c.Was))*2*Units)
	}
	vector.Gather(s.came[:], e.rows, came)
	vector.Gather(s.gone[:], e.rows, going)
	s.key, e.came, e.going = key, came, going
	return s
}

// Rater rates the moves of one position.
type Rater struct {
	board  *shape.Board
	mover  rules.Side
	policy *Policy
	recent [2]rules.Square
}

// Rater returns a rater for the board as it stands. threatened says that the other side could win by fours.
func (e *Evaluator) Rater(b *shape.Board, mover rules.Side, threatened bool) Rater {
	policy := &e.weights.Policies[0]
	if threatened {
		policy = &e.weights.Policies[1]
	}
	return Rater{b, mover, policy, Recent(b)}
}

// Rate returns the logit of a move's being the best, times [Logit].
func (r *Rater) Rate(move rules.Square) int {
	p := r.policy
	return int(p.Classes[0][r.board.Class(r.mover, move)]) + int(p.Classes[1][r.board.Class(r.mover.Other(), move)]) +
		int(p.Offsets[0][Offset(move, r.recent[0])]) + int(p.Offsets[1][Offset(move, r.recent[1])])
}

// Recent returns the squares of the last stone and the one before, or the centre for want of them.
func Recent(b *shape.Board) (squares [2]rules.Square) {
	size, _ := b.Rules()
	for i, stones := 0, b.Stones(); i < len(squares); i++ {
		if squares[i] = rules.At(size/2, size/2); i < len(stones) {
			squares[i] = stones[len(stones)-1-i].Square
		}
	}
	return squares
}

// Offsets bounds [Offset].
const Offsets = 36

// Offset numbers the way from one square to another, up to symmetry and to five steps.
func Offset(a, b rules.Square) int { return int(offsets[spread[a]-spread[b]+len(offsets)/2]) }

// On a board twice as wide, the difference of two squares tells both distances.
var spread, offsets = func() (spread [rules.Squares]int, offsets [4 * rules.Squares]uint8) {
	const width = 2 * rules.MaxSize
	for square := range spread {
		x, y := rules.Square(square).XY()
		spread[square] = y*width + x
		dx, dy := min(x, 5), min(y, 5)
		for _, difference := range []int{y*width + x, y*width - x, x - y*width, -x - y*width} {
			offsets[len(offsets)/2+difference] = uint8(6*max(dx, dy) + min(dx, dy))
		}
	}
	return spread, offsets
}()
