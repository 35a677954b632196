package plan

import (
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
)

// List numbers steps on the usual board as a [proof.Proof] does: each once, and after those that it leads to.
type List struct {
	Steps   []proof.Step
	numbers map[uint64]int32
}

// NewList returns a list with only the unused first step.
func NewList() *List { return &List{make([]proof.Step, 1), map[uint64]int32{0: 0}} }

// Point returns a square of the usual board as a proof has it.
func Point(square rules.Square) proof.Point {
	x, y := square.XY()
	return proof.Point(y*rules.Size + x)
}

// Square is the inverse of [Point].
func Square(point proof.Point) rules.Square {
	return rules.At(int(point)%rules.Size, int(point)/rules.Size)
}

// Add lists those of a plan's steps that are new.
func (l *List) Add(p Plan) proof.Link {
	hash := Plan{Step: p.Step}.Hash()
	number, known := l.numbers[hash]
	if !known {
		step := proof.Step{Move: Point(p.Step.Move), Otherwise: l.Add(p.Step.Otherwise), Replies: make([]proof.Reply, len(p.Step.Replies))}
		for i, r := range p.Step.Replies {
			step.Replies[i] = proof.Reply{Move: Point(r.Move), Next: l.Add(r.Next)}
		}
		number, l.Steps = int32(len(l.Steps)), append(l.Steps, step)
		l.numbers[hash] = number
	}
	if number == 0 {
		return proof.Link{}
	}
	return proof.Link{Step: number, Symmetry: proof.Symmetry(p.Symmetry)}
}
