package solver

import "darkchess/games/connect4/internal/rules"

type move struct {
	// threats are the mover's once it has played on cell.
	cell, threats rules.Set
	promise       int
}

// moveList keeps moves in order, the most promising first.
type moveList struct {
	moves [rules.Columns]move
	count int
}

func (l *moveList) sorted() []move { return l.moves[:l.count] }

// foursThrough counts, for each cell, the rows of four that hold it.
var foursThrough = func() (counts [64]int) {
	const stride = rules.Rows + 1
	for first := range rules.Columns * stride {
		for _, step := range []int{1, stride - 1, stride, stride + 1} {
			if four := rules.Set(1|1<<step|1<<(2*step)|1<<(3*step)) << first; four.Len() == 4 && four&^rules.Board == 0 {
				for i := range 4 {
					counts[first+i*step]++
				}
			}
		}
	}
	return counts
}()

// fill lists some playable cells. before are the mover's threats so far.
func (l *moveList) fill(p rules.Position, cells, before rules.Set) {
	// The first player's threats tend to decide on odd rows, and the second's on even ones.
	goodRows := oddRows << (p.All.Len() % 2)
	for ; cells != 0; cells &= cells - 1 {
		cell := cells & -cells
		threats := (p.Own | cell).Completions() &^ (p.All | cell)
		m := move{cell, threats, foursThrough[(cell-1).Len()] + 12*threats.Len() + 8*(threats&goodRows).Len()}
		if playable := p.After(cell).Playable(); threats&playable != 0 && safeMoves(p.After(cell), threats) == 0 {
			m.promise += 1000
		} else if cell<<1&before != 0 { // it lets the other side block a threat
			m.promise -= 30
		}
		at := l.count
		for ; at > 0 && l.moves[at-1].promise < m.promise; at-- {
			l.moves[at] = l.moves[at-1]
		}
		l.moves[at] = m
		l.count++
	}
}
