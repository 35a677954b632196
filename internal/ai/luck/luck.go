// Package luck measures what a game's flips gave a side, as backgammon programs do for dice.
//
// A flip's luck is the worth of the piece that it showed, less the mean worth of those that it
// could have shown. That averages zero however badly worth is judged, so a result less its
// luck has the result's mean. The better the judgement, the less it varies.
package luck

import (
	"sync"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
)

// depth is that of the search that judges a flip's outcome. A deeper one explained no more of 400 games' results.
const depth = 2

var bundledWeights = sync.OnceValue(func() *eval.Weights {
	weights, err := eval.Load("")
	if err != nil {
		panic("luck: the bundled weights: " + err.Error())
	}
	return weights
})

// Of returns the luck of the side that moved first, where a win is 1 and a draw is half.
func Of(game *cdc.Game) (total float64) {
	if game.PositionAt(0).Bitboard(cdc.FaceDown) == 0 {
		return 0
	}
	j := newJudge(game.Rules())
	for i := range game.Len() {
		if ply := game.Ply(i); ply.Move.IsFlip() {
			total += float64(j.luckOf(game.PositionAt(i), ply) * float64(1-i%2*2))
		}
	}
	return total
}

type judge struct {
	rules  cdc.Rules
	state  *gamestate.State
	search *negascout.Search
}

func newJudge(rules cdc.Rules) judge {
	state := gamestate.New(eval.New(bundledWeights()), nil)
	// With no table and no history, a worth depends on its position alone.
	config := negascout.Config{Quiescence: true, Reductions: true, FlipDepth: negascout.MaxDepth}
	return judge{rules, state, negascout.New(state, config)}
}

// luckOf returns the luck of the side that plays a flip.
func (j judge) luckOf(before cdc.Position, flip cdc.Ply) float64 {
	sum, pieces := 0.0, 0
	for piece := range cdc.Piece(cdc.NumPieces) {
		if count := before.Hidden(piece); count > 0 {
			sum += float64(float64(count) * j.worthOf(before, cdc.Ply{Move: flip.Move, Revealed: piece}))
			pieces += count
		}
	}
	return j.worthOf(before, flip) - sum/float64(pieces)
}

// worthOf returns what a flip's player can expect after it, from 0 to 1.
func (j judge) worthOf(before cdc.Position, flip cdc.Ply) float64 {
	after := before.After(flip)
	j.state.Begin(cdc.NewGame(after, j.rules))
	j.search.Begin(negascout.Goal{Side: after.Turn(), DrawPoints: 0.5})
	return float64(negascout.MaxScore-j.search.Score(depth)) / float64(2*negascout.MaxScore)
}
