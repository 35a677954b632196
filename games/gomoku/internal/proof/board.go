package proof

import (
	"iter"
	"math/bits"
)

const largestBoard = 26

const (
	attacker = iota
	defender
)

type set [(largestBoard*largestBoard + 64) / 64]uint64

func (s *set) has(p Point) bool { return s[p/64]>>(p%64)&1 != 0 }
func (s *set) add(p Point)      { s[p/64] |= 1 << (p % 64) }
func (s *set) toggle(p Point)   { s[p/64] ^= 1 << (p % 64) }

func (s *set) addAll(other *set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s *set) all() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Point(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// window is five squares in a row.
type window struct {
	points [5]Point
	// ends are the squares just outside, or none.
	ends   [2]Point
	stones [2]uint8
}

// holds returns a side's stones in the window, or zero if it can never make five there.
func (w *window) holds(side int) uint8 {
	if w.stones[1-side] > 0 {
		return 0
	}
	return w.stones[side]
}

// board counts the stones in every window.
type board struct {
	exact   bool
	through [][]*window
	images  [symmetries][]Point
	empty   set
	// stones holds each side's, as a step with each symmetry would name them.
	stones [symmetries][2]set
	// fours lists the windows in which a side has had four stones alone, and twos those in which the defender has had two.
	fours [2][]*window
	twos  []*window
}

func newBoard(size int, exact bool) *board {
	b := &board{exact: exact, through: make([][]*window, size*size)}
	at := func(x, y int) Point {
		if min(x, y) < 0 || max(x, y) >= size {
			return none
		}
		return Point(y*size + x)
	}
	for p := range Point(size * size) {
		b.empty.add(p)
		for s := range Symmetry(symmetries) {
			b.images[s] = append(b.images[s], s.apply(p, size))
		}
		x, y := int(p)%size, int(p)/size
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			if at(x+4*d[0], y+4*d[1]) == none {
				continue
			}
			w := &window{ends: [2]Point{at(x-d[0], y-d[1]), at(x+5*d[0], y+5*d[1])}}
			for i := range w.points {
				w.points[i] = at(x+i*d[0], y+i*d[1])
				b.through[w.points[i]] = append(b.through[w.points[i]], w)
			}
		}
	}
	return b
}

// inverses undoes each symmetry. Only the two quarter turns are not their own.
var inverses = [symmetries]Symmetry{0, 1, 2, 3, 4, 6, 5, 7}

func (b *board) toggle(p Point, side int) {
	b.empty.toggle(p)
	for s, inverse := range inverses {
		b.stones[s][side].toggle(b.images[inverse][p])
	}
}

func (b *board) put(p Point, side int) {
	b.toggle(p, side)
	for _, w := range b.through[p] {
		w.stones[side]++
		if held := w.holds(side); held == 4 {
			b.fours[side] = append(b.fours[side], w)
		} else if held == 2 && side == defender {
			b.twos = append(b.twos, w)
		}
	}
}

// take undoes the last put.
func (b *board) take(p Point, side int) {
	b.toggle(p, side)
	for _, w := range b.through[p] {
		if held := w.holds(side); held == 4 {
			b.fours[side] = b.fours[side][:len(b.fours[side])-1]
		} else if held == 2 && side == defender {
			b.twos = b.twos[:len(b.twos)-1]
		}
		w.stones[side]--
	}
}

// wins reports whether a window would win if a side filled it.
func (b *board) wins(w *window, side int) bool {
	return !b.exact || !b.stones[0][side].has(w.ends[0]) && !b.stones[0][side].has(w.ends[1])
}

// five returns a square on which a side would make five, or none.
func (b *board) five(side int) Point {
	for _, w := range b.fours[side] {
		if w.holds(side) != 4 || !b.wins(w, side) {
			continue
		}
		for _, p := range w.points {
			if b.empty.has(p) {
				return p
			}
		}
	}
	return none
}
