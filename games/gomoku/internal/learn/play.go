// Package learn fits the weights of package eval to games that the search plays against itself.
package learn

import (
	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/search"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

// Game is a game of self-play. Scores belong to its last moves, and those before were random.
type Game struct {
	Moves  []rules.Square
	Scores []int
}

// longestGame cuts off the games that fill the board and teach little.
const longestGame = 70

// Play plays some games, with a budget of nodes for each move.
func Play(weights *eval.Weights, count, nodes int, random *prng.Stream) []Game {
	games, s, b := make([]Game, count), search.New(weights, 1<<20), shape.NewBoard(rules.Size, false)
	for i := range games {
		g := &games[i]
		b.UndoTo(0)
		open(b, random)
		for len(b.Stones()) < longestGame {
			mover := rules.Side(len(b.Stones()) % 2)
			result := s.Run(search.Request{Board: b, Mover: mover, Enough: func(spent int) bool { return spent >= nodes }})
			b.Place(mover, result.Move)
			if g.Scores = append(g.Scores, result.Score); result.Score >= search.Five-5 {
				break
			}
		}
		for _, stone := range b.Stones() {
			g.Moves = append(g.Moves, stone.Square)
		}
	}
	return games
}

// open scatters a few stones about a point. One game in three begins near an edge, where the first to move has less of a lead.
func open(b *shape.Board, random *prng.Stream) {
	within := func(span int) int { return random.IntN(span) - span/2 }
	roam := []int{1, 3, 11}[random.IntN(3)]
	x, y := rules.Size/2+within(roam), rules.Size/2+within(roam)
	for stones := 2 + random.IntN(6); len(b.Stones()) < stones; {
		span := []int{3, 5, 5, 7, 7, 13}[random.IntN(6)]
		if x, y := x+within(span), y+within(span); uint(x) < rules.Size && uint(y) < rules.Size && b.Empty().Has(rules.At(x, y)) {
			b.Place(rules.Side(len(b.Stones())%2), rules.At(x, y))
		}
	}
}
