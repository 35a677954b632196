package search

import (
	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/fours"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/repeatable"
)

// Danger is what the other side would do if the mover passed.
type Danger uint8

// The dangers.
const (
	Calm       Danger = iota
	WinByFours        // in several moves
	DoubleFour        // at once, as after a three
)

// costs holds the depth that a move takes, by danger.
var costs = [...]int{Calm: onePly, WinByFours: onePly * 3 / 4, DoubleFour: onePly / 4}

// Candidates returns the moves to consider, in a position where neither side can make five.
func Candidates(b *shape.Board, mover rules.Side, search *fours.Search) (shape.Set, Danger) {
	other := mover.Other()
	if b.DoubleFours(other).Any() {
		return fours.Defences(b, other, nil), DoubleFour
	}
	if win := search.Find(b, other, 0); win != nil {
		return fours.Defences(b, other, win), WinByFours
	}
	squares := *b.Near()
	squares.Keep(b.Empty())
	squares.AddAll(b.ClosedThrees(mover))
	squares.AddAll(b.Fours(other))
	return squares, Calm
}

type move struct {
	square rules.Square
	order  int32
}

// A move's order is its rating, kept from 0 to leads. That of the hash table has leads added.
const (
	leads       = 1 << 16
	killerBonus = eval.Logit
	mostHistory = 16 * eval.Logit
)

func (s *Search) addMoves(n *node, squares *shape.Set) {
	rater, history, killer := s.eval.Rater(s.board, n.mover, n.danger != Calm), &s.history[n.mover], s.killers[n.ply]
	for square := range squares.All() {
		order := leads/2 + rater.Rate(square) + history[square]/16
		if square == killer {
			order += killerBonus
		}
		if square == n.first {
			order += leads
		}
		s.moves = append(s.moves, move{square, int32(order)})
	}
}

// next brings the best of some moves to their front. Few are ever tried, so this is quicker than sorting.
func next(moves []move) move {
	at, order := 0, moves[0].order
	for i, m := range moves {
		if m.order > order {
			at, order = i, m.order
		}
	}
	moves[0], moves[at] = moves[at], moves[0]
	return moves[0]
}

// width is how many moves are tried in a calm position.
func width(depth int) int { return 3 + 2*depth/onePly }

// mostMoves is larger while every move loses, lest a defence be missed.
func (n *node) mostMoves(best int) int {
	switch {
	case n.danger != Calm:
		return rules.Squares
	case best <= -Won:
		return 12 + 2*width(n.depth)
	}
	return width(n.depth)
}

var logs = func() (logs [64]float64) {
	for i := range logs {
		logs[i] = repeatable.Log(float64(i + 1))
	}
	return logs
}()

// lateness is the depth that a move loses for coming after some others.
func lateness(depth, earlier int) int {
	return int(logs[min(max(depth, 0)/onePly, len(logs)-1)] * logs[min(earlier, len(logs)-1)] * onePly / 2)
}

// judge returns the reduction of a move that comes after some others, of which the best rated had the order top.
func (s *Search) judge(n *node, m move, earlier, top, best int) (reduction int, worthwhile bool) {
	shapes := s.board.Shapes(n.mover, m.square)
	// A four that only puts a threat off would push it past the horizon.
	if n.danger != Calm && shapes.Count(shape.Four) > 0 && s.board.Shapes(n.mover.Other(), m.square).Count(shape.ClosedThree) == 0 {
		return onePly, best <= -Won && n.depth > -onePly || n.depth > 2*onePly
	}
	if earlier == 0 || best <= -Won && n.danger != Calm {
		return 0, true
	}
	gap := top - int(m.order)
	if best > -Won && gap > 2*eval.Logit+max(0, n.depth)*eval.Logit/onePly/2 {
		return 0, false
	}
	if n.danger == DoubleFour {
		return 0, true
	}
	reduction = lateness(n.depth, earlier) + gap*onePly/(3*eval.Logit)
	if n.beta > n.alpha+1 {
		reduction -= onePly
	}
	return reduction, true
}

// reward notes that the last of some moves was good enough, and that the others were not.
func (s *Search) reward(n *node, tried []move) {
	if n.depth <= 0 || n.danger == DoubleFour {
		return
	}
	step, last := min(mostHistory/4, n.depth*n.depth/2), len(tried)-1
	for i, m := range tried {
		h := &s.history[n.mover][m.square]
		if *h -= *h * step / mostHistory; i == last {
			*h += step
		} else {
			*h -= step
		}
	}
	s.killers[n.ply] = tried[last].square
}
