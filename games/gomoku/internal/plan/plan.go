// Package plan holds winning strategies while they are being found, and tries them in other positions.
package plan

import (
	"cmp"
	"slices"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

// Plan is a step, seen through a symmetry. The zero Plan has no move, and wins only where a five can be made.
type Plan struct {
	Step     *Step
	Symmetry rules.Symmetry
}

// Step means what a step of package proof does. It never changes.
type Step struct {
	Move      rules.Square
	Replies   []Reply
	Otherwise Plan
	// hash is that of all but the move.
	hash uint64
}

// Reply is a defender's move.
type Reply struct {
	Move rules.Square
	Next Plan
}

// New returns the plan that begins with a move. It takes over replies, and drops those that add nothing.
func New(move rules.Square, otherwise Plan, replies []Reply) Plan {
	replies = slices.DeleteFunc(replies, func(r Reply) bool { return r.Next.Hash() == otherwise.Hash() })
	slices.SortFunc(replies, func(a, b Reply) int { return cmp.Compare(a.Move, b.Move) })
	hash := prng.Derive(otherwise.Hash(), rules.Squares)
	for _, r := range replies {
		hash = prng.Derive(hash, prng.Derive(r.Next.Hash(), uint64(r.Move)))
	}
	return Plan{Step: &Step{move, replies, otherwise, hash}}
}

// Fours returns the plan of a win by fours.
func Fours(moves []rules.Square) (p Plan) {
	for _, move := range slices.Backward(moves) {
		p = New(move, p, nil)
	}
	return p
}

// Exists reports whether the plan has a move.
func (p Plan) Exists() bool { return p.Step != nil }

// Hash is the same for plans that are written alike.
func (p Plan) Hash() uint64 {
	if !p.Exists() {
		return 0
	}
	return p.Step.hash + uint64(p.Step.Move)*rules.Symmetries + uint64(p.Symmetry)
}

// Turned returns the plan's image.
func (p Plan) Turned(s rules.Symmetry) Plan { return Plan{p.Step, s.After(p.Symmetry)} }

// Move returns the first move of a plan that exists.
func (p Plan) Move() rules.Square { return p.Symmetry.Apply(p.Step.Move) }

// Begins reports whether a square is the plan's first move.
func (p Plan) Begins(move rules.Square) bool { return p.Exists() && p.Move() == move }

// From returns the plan with another first move.
func (p Plan) From(move rules.Square) Plan {
	if p.Begins(move) {
		return p
	}
	step := *p.Step
	step.Move = p.Symmetry.Inverse().Apply(move)
	return Plan{&step, p.Symmetry}
}

// Otherwise returns what follows the first move and a pass.
func (p Plan) Otherwise() Plan {
	if !p.Exists() {
		return p
	}
	return p.Step.Otherwise.Turned(p.Symmetry)
}

// After returns what follows the first move and a reply, which is the board's last stone.
func (p Plan) After(b *shape.Board) Plan {
	if !p.Exists() {
		return p
	}
	reply := b.Stones()[len(b.Stones())-1]
	square := p.Symmetry.Inverse().Apply(reply.Square)
	for _, r := range p.Step.Replies {
		if r.Move == square {
			return r.Next.Turned(p.Symmetry)
		}
	}
	if block, n := b.Fives(reply.Side).First(); n > 0 && !p.Otherwise().Begins(block) {
		return p.From(block)
	}
	return p.Otherwise()
}
