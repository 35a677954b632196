package shape

import "slices"

// Class is a square's four shapes without their directions. That of a taken square is zero.
type Class uint16

// Classes counts the ways to choose four shapes.
const Classes = Kinds * (Kinds + 1) * (Kinds + 2) * (Kinds + 3) / 24

// The board keeps a set of each side's squares of these ranks.
const (
	closedThrees = iota
	fours
	doubleFours
	fives
	ranks
)

var (
	classOf [1 << 16]Class
	members [Classes]Shapes
	// ranksOf holds a bit for each rank.
	ranksOf [Classes]uint8
)

func init() {
	next := Class(0)
	for code := range len(classOf) {
		s := Shapes(code)
		sorted := [Directions]Shape{s.In(0), s.In(1), s.In(2), s.In(3)}
		slices.Sort(sorted[:])
		if sorted[3] > Five {
			continue
		}
		// The least code of a class comes first, and so is numbered before the others ask.
		if least := Shapes(sorted[3]) | Shapes(sorted[2])<<4 | Shapes(sorted[1])<<8 | Shapes(sorted[0])<<12; least != s {
			classOf[s] = classOf[least]
			continue
		}
		classOf[s], members[next] = next, s
		for rank, in := range [ranks]bool{sorted[3] >= ClosedThree, sorted[3] >= Four, sorted[3] >= StraightFour || sorted[2] >= Four, sorted[3] == Five} {
			if in {
				ranksOf[next] |= 1 << rank
			}
		}
		next++
	}
}

// Shapes returns a class's shapes, from the strongest.
func (c Class) Shapes() Shapes { return members[c] }
