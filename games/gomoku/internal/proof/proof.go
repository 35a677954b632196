// Package proof holds proofs that one side wins, and checks them. It imports nothing
// of the searches, and not even the rules, so that no mistake is shared with them.
//
//	proof.go   what a proof says
//	check.go   the checker, and its argument for the replies that it does not try
//	board.go   the checker's own rules
//	follow.go  a proof's move in a game
//	file.go    format 2
//	tree.go    format 1
package proof

import (
	"fmt"
	"slices"
)

// Proof is a strategy for the attacker, and the positions that it claims to win.
type Proof struct {
	Size int
	// Exact says that six in a row do not win.
	Exact  bool
	Claims []Claim
	// Steps[0] is unused, so that the zero Link leads nowhere.
	Steps []Step
	// listsFours is set for a [Tree], in which a four is a reply like any other.
	listsFours bool
}

// Point is a square: its row times the board's size, plus its column.
type Point uint16

// Claim is a position with the attacker to move.
type Claim struct {
	Attacker, Defender []Point
	Start              Link
}

// Step is an attacker's move, and what follows each reply. It names no position, and may serve in many.
//
// An attacker who can make five needs no step. After a four that is not among the Replies, and that
// the move of Otherwise does not block, the attacker blocks it and the same step holds again.
type Step struct {
	Move      Point
	Replies   []Reply
	Otherwise Link
}

// Reply is a defender's move.
type Reply struct {
	Move Point
	Next Link
}

// Link leads to a step, whose squares and links are to be seen through a symmetry.
type Link struct {
	Step     int32
	Symmetry Symmetry
}

// Symmetry mirrors the columns if it has bit 1, and the rows if it has bit 2. Then, with bit 4, it swaps the two.
type Symmetry uint8

const symmetries = 8

func (s Symmetry) apply(p Point, size int) Point {
	x, y := int(p)%size, int(p)/size
	if s&1 != 0 {
		x = size - 1 - x
	}
	if s&2 != 0 {
		y = size - 1 - y
	}
	if s&4 != 0 {
		x, y = y, x
	}
	return Point(y*size + x)
}

// within returns a link as it is seen from outside the step that has it.
func (l Link) within(outer Link) Link {
	s := outer.Symmetry
	if l.Symmetry&4 != 0 {
		s = s&4 | s&1<<1 | s&2>>1
	}
	return Link{l.Step, s ^ l.Symmetry}
}

// Name returns a square's name, such as "h8".
func (p *Proof) Name(point Point) string {
	return fmt.Sprintf("%c%d", 'a'+int(point)%p.Size, int(point)/p.Size+1)
}

// Moves names a claim's stones, the two sides' in turn.
func (p *Proof) Moves(claim Claim) (names []string) {
	for i := range max(len(claim.Attacker), len(claim.Defender)) {
		for _, stones := range [][]Point{claim.Attacker, claim.Defender} {
			if i < len(stones) {
				names = append(names, p.Name(stones[i]))
			}
		}
	}
	return names
}

// reader reads a proof's steps onto a board.
type reader struct {
	*board
	*Proof
}

func (p *Proof) newReader() reader { return reader{newBoard(p.Size, p.Exact), p} }

// none is no square.
const none = Point(largestBoard * largestBoard)

// move returns the first move from a link, or none.
func (r *reader) move(at Link) Point {
	if at.Step == 0 {
		return none
	}
	return r.images[at.Symmetry][r.Steps[at.Step].Move]
}

// answer returns the attacker's move after a reply that is on the board, and the step that then holds.
func (r *reader) answer(at Link, reply Point) (Point, Link) {
	step, image := &r.Steps[at.Step], r.images[at.Symmetry]
	if i := slices.IndexFunc(step.Replies, func(listed Reply) bool { return image[listed.Move] == reply }); i >= 0 {
		next := step.Replies[i].Next.within(at)
		return r.move(next), next
	}
	next := step.Otherwise.within(at)
	if block := r.five(defender); block != none && block != r.move(next) && !r.listsFours {
		return block, at
	}
	return r.move(next), next
}
