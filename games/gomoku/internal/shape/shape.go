// Package shape is a Gomoku board that knows, for each empty square, what a stone there would make.
package shape

import (
	"math/bits"
	"sync"
)

// Shape is what a stone makes along one line. Each is defined by what one more stone can make of it.
type Shape uint8

// The shapes, from the weakest.
const (
	None         Shape = iota
	ClosedOne          // can become a ClosedTwo
	One                // can become a Two
	ClosedTwo          // can become a ClosedThree
	Two                // can become a Three
	WideTwo            // on three squares
	WidestTwo          // on four squares
	ClosedThree        // can become a Four
	Three              // can become a StraightFour; the paper's three and broken three
	WideThree          // on two squares
	Four               // can become a Five on one square
	StraightFour       // can become a Five on two squares
	Five

	// Kinds counts the shapes.
	Kinds = int(Five) + 1
)

// Shapes holds a square's four shapes, in four bits for each direction.
type Shapes uint16

// In returns the shape in one direction.
func (s Shapes) In(direction int) Shape { return Shape(s >> (4 * direction) & 0xf) }

// Count returns the number of directions with this shape or a stronger one.
func (s Shapes) Count(least Shape) int {
	const everyByte = 0x01010101
	spread := uint32(s&0x0f0f) | uint32(s&0xf0f0)<<12
	return bits.OnesCount32((spread + everyByte*uint32(16-least)) & (16 * everyByte))
}

// A window is the cells of a line within reach of a square, one bit each. Five would
// need only four on each side; the fifth tells it from six.
const (
	reach      = 5
	centre     = 1 << reach
	windowMask = 1<<(2*reach+1) - 1
)

// ternary numbers a window's cells in base three, without the centre.
var ternary = func() (digits [windowMask + 1]uint16) {
	for window := range digits {
		for cell := 2 * reach; cell >= 0; cell-- {
			if cell != reach {
				digits[window] = 3*digits[window] + uint16(window>>cell&1)
			}
		}
	}
	return digits
}()

// lookup gives the shape of a stone at a window's centre.
type lookup [1 << 16]Shape

func (t *lookup) at(own, blocked uint32) *Shape {
	return &t[ternary[own&windowMask]+2*ternary[blocked&windowMask]]
}

var (
	fiveOrMore  = sync.OnceValue(func() *lookup { return newLookup(false) })
	exactlyFive = sync.OnceValue(func() *lookup { return newLookup(true) })
)

// newLookup fills in fuller windows first, since the others are defined by them.
func newLookup(exact bool) *lookup {
	t := new(lookup)
	for own := uint32(windowMask); own >= centre; own-- {
		if own&centre == 0 {
			continue
		}
		rest := windowMask &^ own
		for blocked, more := rest, true; more; blocked, more = (blocked-1)&rest, blocked != 0 {
			*t.at(own, blocked) = t.derive(own, blocked, exact)
		}
	}
	return t
}

func (t *lookup) derive(own, blocked uint32, exact bool) Shape {
	if length := bits.TrailingZeros32(^(own >> reach)) + bits.LeadingZeros32(^(own << (32 - reach))); length == 5 || length > 5 && !exact {
		return Five
	}
	var next [Kinds]Shape
	for free := windowMask &^ (own | blocked); free != 0; free &= free - 1 {
		next[*t.at(own|free&-free, blocked)]++
	}
	switch threes := next[Three] + next[WideThree]; {
	case next[Five] > 0:
		return min(Four+next[Five]-1, StraightFour)
	case next[StraightFour] > 0:
		return min(Three+next[StraightFour]-1, WideThree)
	case next[Four] > 0:
		return ClosedThree
	case threes > 0:
		return min(Two+max(threes, 2)-2, WidestTwo)
	case next[ClosedThree] > 0:
		return ClosedTwo
	case next[Two]+next[WideTwo]+next[WidestTwo] > 0:
		return One
	case next[ClosedTwo] > 0:
		return ClosedOne
	}
	return None
}
