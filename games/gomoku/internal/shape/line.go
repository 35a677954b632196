package shape

import (
	"math/bits"

	"darkchess/games/gomoku/internal/rules"
)

// Directions counts the lines through a square: across, up, and the two diagonals.
const Directions = 4

var steps = [Directions]int{1, rules.MaxSize, 1 + rules.MaxSize, 1 - rules.MaxSize}

var places = func() (places [rules.Squares][Directions][2]uint8) {
	for square := range places {
		x, y := uint8(square%rules.MaxSize), uint8(square/rules.MaxSize)
		places[square] = [Directions][2]uint8{{y, x}, {x, y}, {x + rules.MaxSize - 1 - y, x}, {x + y, x}}
	}
	return places
}()

// locate returns a square's line among those of a direction, and its place on the line.
func locate(square rules.Square, direction int) (line, place int) {
	at := places[square][direction]
	return int(at[0]), int(at[1] & 31)
}

// Aligned returns the direction in which two squares could be part of one five, if any.
func Aligned(a, b rules.Square) (direction int, aligned bool) {
	for direction := range Directions {
		lineA, placeA := locate(a, direction)
		if lineB, placeB := locate(b, direction); lineA == lineB {
			return direction, a != b && max(placeA-placeB, placeB-placeA) < 5
		}
	}
	return 0, false
}

// line holds a bit for each cell. The first has bit number reach, so that shifting by a place gives its window.
type line struct {
	stones [2]uint32
	// inside marks the cells that are on the board.
	inside uint32
}

func (l *line) window(side rules.Side, place int) (own, blocked uint32) {
	return l.stones[side] >> place, (l.stones[side.Other()] | ^l.inside) >> place
}

// Threat returns the cost squares of the three or four that a side would make on gain, along one line:
// those where an enemy stone would undo it. Its rest squares are the stones that it cannot do without.
func (b *Board) Threat(side rules.Side, gain rules.Square, direction int) (costs, rests Set) {
	number, place := locate(gain, direction)
	own, blocked := b.lines[direction][number].window(side, place)
	made := *b.lookup.at(own, blocked)
	if made == WideThree {
		made = Three
	}
	for cells := windowMask &^ (blocked | centre); cells != 0; cells &= cells - 1 {
		bit, square := cells&-cells, rules.Square(int(gain)+(bits.TrailingZeros32(cells)-reach)*steps[direction])
		switch {
		case own&bit != 0 && *b.lookup.at(own&^bit, blocked) < made:
			rests.Add(square)
		case own&bit == 0 && *b.lookup.at(own, blocked|bit) < made:
			costs.Add(square)
		}
	}
	return costs, rests
}

// Parries returns the squares that could stop all of a side's [Board.DoubleFours] at once.
func (b *Board) Parries(side rules.Side) Set {
	all := b.empty
	for gain := range b.DoubleFours(side).All() {
		var parries Set
		parries.Add(gain)
		for direction := range Directions {
			if b.Shapes(side, gain).In(direction) >= Four {
				costs, _ := b.Threat(side, gain, direction)
				parries.AddAll(&costs)
			}
		}
		all.Keep(&parries)
	}
	return all
}
