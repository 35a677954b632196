package learn

import (
	"math"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/fours"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/search"
	"darkchess/games/gomoku/internal/shape"
)

// position is a sample for the network.
type position struct {
	// counts holds the mover's classes, and then the other side's.
	counts [2][]count
	chance float32
}

type count struct {
	class   shape.Class
	squares uint16
}

// choice is a sample for a policy.
type choice struct {
	moves  []option
	policy int
	best   int
}

type option struct {
	classes [2]shape.Class
	offsets [2]uint8
}

const (
	// discount makes a quick win worth more than a slow one, which keeps proofs small.
	discount = 0.99
	// hindsight is the λ of TD(λ): how much later scores count against a position's own.
	hindsight = 0.7
)

// returns gives each scored move's value, from -1 to 1, in the light of the rest of the game.
func (g *Game) returns() []float64 {
	values := make([]float64, len(g.Scores))
	for i := len(values) - 1; i >= 0; i-- {
		score := g.Scores[i]
		values[i] = search.Value(score)
		if size := max(score, -score); size >= search.Won {
			values[i] *= math.Pow(discount, float64(search.Five-size))
		}
		if i+1 < len(values) {
			values[i] = (1-hindsight)*values[i] - hindsight*discount*values[i+1]
		}
	}
	return values
}

// samples are taken where the search asks: where no four is to be blocked, and the mover has no win by fours.
type samples struct {
	positions []position
	choices   []choice
}

func (s *samples) add(games []Game) {
	b, byFours := shape.NewBoard(rules.Size, false), fours.New(14, func() bool { return true })
	for _, g := range games {
		b.UndoTo(0)
		values, random := g.returns(), len(g.Moves)-len(g.Scores)
		for i, move := range g.Moves {
			mover := rules.Side(i % 2)
			if i >= random && !b.Fives(mover.Other()).Any() && byFours.Find(b, mover, 0) == nil {
				squares, danger := search.Candidates(b, mover, byFours)
				if danger != search.DoubleFour {
					s.positions = append(s.positions, position{[2][]count{countClasses(b, mover), countClasses(b, mover.Other())}, float32(1+values[i-random]) / 2})
				}
				if g.Scores[i-random] > -search.Won && squares.Has(move) {
					s.choices = append(s.choices, newChoice(b, mover, &squares, move, min(1, int(danger))))
				}
			}
			b.Place(mover, move)
		}
	}
}

func countClasses(b *shape.Board, side rules.Side) []count {
	var (
		at     [shape.Classes]uint8
		counts = make([]count, 0, rules.Size*rules.Size)
	)
	for square := range b.Empty().All() {
		class := b.Class(side, square)
		if partsOf[class] == nil {
			continue
		}
		if at[class] == 0 {
			counts = append(counts, count{class: class})
			at[class] = uint8(len(counts))
		}
		counts[at[class]-1].squares++
	}
	return append([]count(nil), counts...)
}

func newChoice(b *shape.Board, mover rules.Side, squares *shape.Set, best rules.Square, policy int) choice {
	_, n := squares.First()
	c, recent := choice{moves: make([]option, 0, n), policy: policy}, eval.Recent(b)
	for square := range squares.All() {
		if square == best {
			c.best = len(c.moves)
		}
		c.moves = append(c.moves, option{
			[2]shape.Class{b.Class(mover, square), b.Class(mover.Other(), square)},
			[2]uint8{uint8(eval.Offset(square, recent[0])), uint8(eval.Offset(square, recent[1]))},
		})
	}
	return c
}
