package shape

import (
	"math/bits"
	"slices"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/internal/base/prng"
)

// Board has no side to move: either side may place the next stone. Stones leave in the reverse order.
type Board struct {
	size   int
	exact  bool
	lookup *lookup
	lines  [Directions][2*rules.MaxSize - 1]line
	shapes [rules.Squares][2]Shapes
	summary
	stones  []Stone
	before  []summary // of each stone
	changes []Change
}

// summary is what is quicker to copy back than to work out again.
type summary struct {
	key         uint64
	changed     int
	empty, near Set
	ranked      [2][ranks]Set
}

// Stone is a side's stone on a square.
type Stone struct {
	Side   rules.Side
	Square rules.Square
}

// Change is what a stone did to the shapes of one square, for one side.
type Change struct {
	Stone
	Was, Now Class
	shapes   Shapes // as they were
}

// NewBoard returns an empty board of up to [rules.MaxSize]. If exact, six in a row do not win.
// Blocked squares serve neither side.
func NewBoard(size int, exact bool, blocked ...rules.Square) *Board {
	b := &Board{size: size, exact: exact}
	// The key starts from the rules, so that one table can serve boards of any kind.
	if b.key = prng.Derive(2, uint64(size)); exact {
		b.key, b.lookup = ^b.key, exactlyFive()
	} else {
		b.lookup = fiveOrMore()
	}
	for i := range size * size {
		b.empty.Add(rules.At(i%size, i/size))
	}
	for _, square := range blocked {
		b.empty.Remove(square)
		b.key ^= prng.Derive(3, uint64(square))
	}
	for square := range b.empty.All() {
		for direction := range Directions {
			line, place := locate(square, direction)
			b.lines[direction][line].inside |= centre << place
		}
	}
	for square := range b.empty.All() {
		var shapes Shapes
		for direction := range Directions {
			line, place := locate(square, direction)
			shapes |= Shapes(*b.lookup.at(b.lines[direction][line].window(rules.Black, place))) << (4 * direction)
		}
		b.change(rules.Black, square, shapes)
		b.change(rules.White, square, shapes)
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

// Empty returns the empty squares. Like the sets and slices below, it is the board's own, and changes with it.
func (b *Board) Empty() *Set { return &b.empty }

// Near returns the squares within two steps of a stone, whether empty or not.
func (b *Board) Near() *Set { return &b.near }

// ClosedThrees returns the squares where a side would make a closed three or better.
func (b *Board) ClosedThrees(side rules.Side) *Set { return &b.ranked[side&1][closedThrees] }

// Fours returns the squares where a side would make a four or better.
func (b *Board) Fours(side rules.Side) *Set { return &b.ranked[side&1][fours] }

// DoubleFours returns the squares where a side would make a straight four, two fours or a five.
func (b *Board) DoubleFours(side rules.Side) *Set { return &b.ranked[side&1][doubleFours] }

// Fives returns the squares where a side would make a five.
func (b *Board) Fives(side rules.Side) *Set { return &b.ranked[side&1][fives] }

// Shapes returns what a side's stone would make on an empty square.
func (b *Board) Shapes(side rules.Side, square rules.Square) Shapes { return b.shapes[square][side&1] }

// Class returns the class of those shapes.
func (b *Board) Class(side rules.Side, square rules.Square) Class {
	return classOf[b.shapes[square][side&1]]
}

// Stones lists the stones in the order in which they came.
func (b *Board) Stones() []Stone { return b.stones }

// Step returns the key that the board had with some of its stones, and the changes that the last
// of them made. With no stones, those are the changes from a board with no squares.
func (b *Board) Step(stones int) (key uint64, changes []Change) {
	key, from, to := b.key, 0, len(b.changes)
	if stones > 0 {
		from = b.before[stones-1].changed
	}
	if stones < len(b.stones) {
		key, to = b.before[stones].key, b.before[stones].changed
	}
	return key, b.changes[from:to]
}

// Place puts a stone on an empty square, and renews the shapes of the empty squares that see it.
func (b *Board) Place(mover rules.Side, square rules.Square) {
	n := len(b.stones)
	b.changed = len(b.changes)
	b.stones, b.before = append(b.stones, Stone{mover, square}), slices.Grow(b.before, 1)[:n+1]
	b.before[n] = b.summary
	b.key ^= stoneKeys[mover][square]
	b.empty.Remove(square)
	b.near.AddAll(&around[square])
	b.change(rules.Black, square, 0)
	b.change(rules.White, square, 0)
	for direction := range Directions {
		b.renewLine(mover, square, direction)
	}
}

func (b *Board) renewLine(mover rules.Side, square rules.Square, direction int) {
	number, place := locate(square, direction)
	l, shift, step, table := &b.lines[direction][number], uint(4*direction)&15, steps[direction], b.lookup
	l.stones[mover&1] ^= centre << place
	seen := uint32(windowMask)
	if !b.exact {
		seen = windowMask >> 2 << 1
	}
	black, white, others := l.stones[0], l.stones[1], ^(Shapes(0xf) << shift)
	stopsBlack, stopsWhite := white|^l.inside, black|^l.inside
	for free := (seen << place) &^ (stopsBlack | black); free != 0; free &= free - 1 {
		at := uint(bits.TrailingZeros32(free)-reach) & 31
		neighbour := rules.Square(int(square) + (int(at)-place)*step)
		was := b.shapes[neighbour]
		if now := was[0]&others | Shapes(*table.at(black>>at, stopsBlack>>at))<<shift; now != was[0] {
			b.change(rules.Black, neighbour, now)
		}
		if now := was[1]&others | Shapes(*table.at(white>>at, stopsWhite>>at))<<shift; now != was[1] {
			b.change(rules.White, neighbour, now)
		}
	}
}

func (b *Board) change(side rules.Side, square rules.Square, shapes Shapes) {
	kept := &b.shapes[square][side&1]
	was, now := classOf[*kept], classOf[shapes]
	b.changes = append(b.changes, Change{Stone{side, square}, was, now, *kept})
	*kept = shapes
	for differ := ranksOf[was] ^ ranksOf[now]; differ != 0; differ &= differ - 1 {
		b.ranked[side&1][bits.TrailingZeros8(differ)%ranks].toggle(square)
	}
}

// Undo takes the last stone off.
func (b *Board) Undo() {
	n := len(b.stones) - 1
	stone := b.stones[n]
	b.summary = b.before[n]
	for direction := range Directions {
		number, place := locate(stone.Square, direction)
		b.lines[direction][number].stones[stone.Side&1] ^= centre << place
	}
	for _, c := range slices.Backward(b.changes[b.changed:]) {
		b.shapes[c.Square][c.Side&1] = c.shapes
	}
	b.stones, b.before, b.changes = b.stones[:n], b.before[:n], b.changes[:b.changed]
}

// UndoTo takes stones off until some are left.
func (b *Board) UndoTo(stones int) {
	for len(b.stones) > stones {
		b.Undo()
	}
}
