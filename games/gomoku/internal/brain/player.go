// Package brain plays Gomoku, and speaks the Gomocup protocol.
package brain

import (
	"cmp"
	"slices"

	"darkchess/games"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/games/gomoku/internal/solver"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

// Player plays a win by threats if it finds one. Otherwise it plays the square with
// the best shapes among those after which it finds none for the opponent.
type Player struct {
	solver *solver.Solver
	random *prng.Stream
	// plan holds the rest of a proven win, by position, so that no later search has to find it again.
	plan map[uint64]rules.Square
}

// NewPlayer returns a player.
func NewPlayer(seed uint64) *Player { return &Player{solver: solver.New(), random: prng.Seeded(seed)} }

// Choose makes the player a [sideplayer.Player].
func (p *Player) Choose(_ *games.Game, state games.State, budget protocol.Budget) sideplayer.Choice {
	board := shape.NewBoard(rules.Size, false)
	for i, square := range state.(*rules.State).Played() {
		board.Place(rules.Side(i%2), square)
	}
	return p.choose(board, rules.Side(state.Turn()), budget)
}

// The shares of a move's budget, in percent.
const (
	attackShare  = 40
	defenceShare = 15
)

const workPerPlayout = 2

// choose needs an empty square.
func (p *Player) choose(board *shape.Board, side rules.Side, budget protocol.Budget) sideplayer.Choice {
	began, whole := p.solver.Work, budget.Start(workPerPlayout)
	solve := func(attacker rules.Side, percent int) solver.Answer {
		from, share := p.solver.Work, budget.Share(percent).Start(workPerPlayout)
		return p.solver.Solve(board, attacker, func(work int) bool { return share(work-from) || whole(work-began) })
	}
	choice := func(square rules.Square, value float64) sideplayer.Choice {
		return sideplayer.Choice{Move: games.Move(square), Value: value, Nodes: p.solver.Work - began}
	}
	if five, n := board.Fives(side).First(); n > 0 {
		return choice(five, 1)
	}
	if block, n := board.Fives(side.Other()).First(); n > 0 {
		return choice(block, 0)
	}
	if square, planned := p.plan[board.Key()]; planned {
		return choice(square, 1)
	}
	if attack := solve(side, attackShare); attack.Verdict == solver.Win {
		p.plan = p.solver.Plan(attack)
		return choice(attack.Line[0], 1)
	}
	squares := p.rank(board, side, solve(side.Other(), defenceShare).Line)
	stubborn, longest := squares[0], 0
	for i := 0; i < len(squares) && (i == 0 || !whole(p.solver.Work-began)); i++ {
		board.Place(side, squares[i])
		reply := solve(side.Other(), defenceShare)
		board.Remove(side, squares[i])
		if reply.Verdict != solver.Win {
			return choice(squares[i], 0)
		}
		if len(reply.Line) > longest {
			stubborn, longest = squares[i], len(reply.Line)
		}
	}
	return choice(stubborn, -1)
}

// merits of a shape to the side that makes it. A four alone is soon answered, and is better kept.
var merits = [...]int{shape.Two: 12, shape.ClosedThree: 10, shape.Three: 30, shape.Four: 8, shape.StraightFour: 400, shape.Five: 2000}

// rank orders the empty squares. danger is how the opponent would win if it moved now.
func (p *Player) rank(board *shape.Board, side rules.Side, danger []rules.Square) []rules.Square {
	size, _ := board.Rules()
	squares := slices.Collect(board.Empty().All())
	prng.Shuffle(p.random, squares)
	var scores [rules.Squares]int
	for _, square := range squares {
		x, y := square.XY()
		scores[square] = 5*merit(board.Shapes(side, square)) + 4*merit(board.Shapes(side.Other(), square)) + min(x, y, size-1-x, size-1-y)*3
		if at := slices.Index(danger, square); at >= 0 {
			scores[square] += 400 / (1 + at/2)
		}
	}
	slices.SortStableFunc(squares, func(a, b rules.Square) int { return cmp.Compare(scores[b], scores[a]) })
	return squares
}

// merit counts shapes that cross for more than their sum.
func merit(shapes shape.Shapes) (sum int) {
	for direction := range shape.Directions {
		sum += merits[shapes.In(direction)]
	}
	return sum * (1 + shapes.Count(shape.Two)) / 2
}
