package shape

import (
	"math/bits"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/internal/base/prng"
)

// Directions counts the lines through a square: across, up, and the two diagonals.
const Directions = 4

var steps = [Directions]int{1, rules.MaxSize, 1 + rules.MaxSize, 1 - rules.MaxSize}

// locate returns a square's line among those of a direction, and its place on the line.
func locate(square rules.Square, direction int) (line, place int) {
	x, y := square.XY()
	switch direction {
	case 0:
		return y, x
	case 1:
		return x, y
	case 2:
		return x - y + rules.MaxSize - 1, x
	}
	return x + y, x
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

func (l *line) free() uint32 { return l.inside &^ (l.stones[0] | l.stones[1]) }

func (l *line) window(side rules.Side, place int) (own, blocked uint32) {
	return l.stones[side] >> place, (l.stones[side.Other()] | ^l.inside) >> place
}

// Board has no side to move: stones come and go in any order.
type Board struct {
	size   int
	exact  bool
	lookup *lookup
	lines  [Directions][2*rules.MaxSize - 1]line
	shapes [rules.Squares][2]Shapes
	empty  Set
	// fours holds the squares where a side would make a four or better, and fives a five.
	fours, fives [2]Set
	key          uint64
}

// NewBoard returns an empty board of up to [rules.MaxSize]. If exact, six in a row do not win.
func NewBoard(size int, exact bool) *Board {
	b := &Board{size: size, exact: exact}
	if exact {
		b.lookup = exactlyFive()
	} else {
		b.lookup = fiveOrMore()
	}
	// The key starts from the rules, so that one table can serve boards of any kind.
	if b.key = prng.Derive(2, uint64(size)); exact {
		b.key = ^b.key
	}
	for i := range size * size {
		square := rules.At(i%size, i/size)
		b.empty.Add(square)
		for direction := range Directions {
			line, place := locate(square, direction)
			b.lines[direction][line].inside |= centre << place
		}
	}
	return b
}

var stoneKeys = func() (keys [2][rules.Squares]uint64) {
	for i := range 2 * rules.Squares {
		keys[i%2][i/2] = prng.Derive(uint64(i%2), uint64(i/2))
	}
	return keys
}()

// StoneKey returns what a stone adds to [Board.Key].
func StoneKey(side rules.Side, square rules.Square) uint64 { return stoneKeys[side][square] }

// Key is a hash of the stones.
func (b *Board) Key() uint64 { return b.key }

// Rules returns what [NewBoard] was given.
func (b *Board) Rules() (size int, exact bool) { return b.size, b.exact }

// Empty returns the empty squares. Like the two sets below, it is the board's own, and changes with it.
func (b *Board) Empty() *Set { return &b.empty }

// Fours returns the squares where a side would make a four or better.
func (b *Board) Fours(side rules.Side) *Set { return &b.fours[side] }

// Fives returns the squares where a side would make a five.
func (b *Board) Fives(side rules.Side) *Set { return &b.fives[side] }

// Shapes returns what a side's stone would make on an empty square.
func (b *Board) Shapes(side rules.Side, square rules.Square) Shapes { return b.shapes[square][side] }

// Stones lists a side's stones.
func (b *Board) Stones(side rules.Side) (stones []rules.Square) {
	for y := range b.size {
		for row := b.lines[0][y].stones[side] >> reach; row != 0; row &= row - 1 {
			stones = append(stones, rules.At(bits.TrailingZeros32(row), y))
		}
	}
	return stones
}

// Place puts a stone on an empty square.
func (b *Board) Place(side rules.Side, square rules.Square) {
	b.empty.put(square, false)
	b.record(rules.Black, square, 0)
	b.record(rules.White, square, 0)
	b.toggle(side, square)
}

// Remove takes a side's stone off.
func (b *Board) Remove(side rules.Side, square rules.Square) {
	b.empty.Add(square)
	b.toggle(side, square)
}

// Block takes an empty square out of the game for good: it serves neither side.
func (b *Board) Block(square rules.Square) {
	for direction := range Directions {
		line, place := locate(square, direction)
		b.lines[direction][line].inside &^= centre << place
	}
	// A stone that comes and goes renews the shapes around it.
	b.Place(rules.Black, square)
	b.toggle(rules.Black, square)
	b.key ^= prng.Derive(3, uint64(square))
}

// toggle adds or removes a stone, and renews the shapes of the empty squares that see it.
func (b *Board) toggle(mover rules.Side, square rules.Square) {
	b.key ^= stoneKeys[mover][square]
	seen := uint32(windowMask)
	if !b.exact {
		seen = windowMask >> 2 << 1
	}
	for direction, step := range steps {
		number, place := locate(square, direction)
		l, shift := &b.lines[direction][number], 8*direction
		l.stones[mover] ^= centre << place
		for free := l.free() & (seen << place); free != 0; free &= free - 1 {
			at := bits.TrailingZeros32(free) - reach
			neighbour := rules.Square(int(square) + (at-place)*step)
			for side := range rules.Side(2) {
				was := b.shapes[neighbour][side]
				now := was&^(0xff<<shift) | 1<<*b.lookup.at(l.window(side, at))<<shift
				if b.shapes[neighbour][side] = now; (was^now)&foursAndFives != 0 {
					b.record(side, neighbour, now)
				}
			}
		}
	}
}

const foursAndFives = everyDirection * (1<<Four | 1<<StraightFour | 1<<Five)

func (b *Board) record(side rules.Side, square rules.Square, shapes Shapes) {
	b.shapes[square][side] = shapes
	b.fours[side].put(square, shapes&foursAndFives != 0)
	b.fives[side].put(square, shapes&(everyDirection<<Five) != 0)
}

// Threat returns the cost squares of the threat that a side would make on gain, along one line:
// those where an enemy stone would undo it. Its rest squares are the stones that it cannot do without.
func (b *Board) Threat(side rules.Side, gain rules.Square, direction int) (costs, rests []rules.Square) {
	number, place := locate(gain, direction)
	own, blocked := b.lines[direction][number].window(side, place)
	made := *b.lookup.at(own, blocked)
	for cell := range 2*reach + 1 {
		bit, square := uint32(1)<<cell, rules.Square(int(gain)+(cell-reach)*steps[direction])
		switch {
		case bit == centre || blocked&bit != 0:
		case own&bit != 0 && *b.lookup.at(own&^bit, blocked) < made:
			rests = append(rests, square)
		case own&bit == 0 && *b.lookup.at(own, blocked|bit) < made:
			costs = append(costs, square)
		}
	}
	return costs, rests
}
