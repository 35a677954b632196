// Package hopefit fits a [hope.Model] to the games of matches against one opponent.
package hopefit

import (
	"errors"
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/chess/material"
)

// Games gathers examples for each of a model's regressions.
type Games struct {
	state    *gamestate.State
	search   *negascout.Search
	examples [hope.NumHeads][]example
	// Used counts the games that were played out face up, and Skipped the others.
	Used, Skipped int
}

// New returns no games yet. They will be judged by some weights.
func New(weights *eval.Weights) *Games {
	state := gamestate.New(eval.New(weights), nil)
	return &Games{state: state, search: negascout.New(state, negascout.Short())}
}

// Add learns from a game in which the agent had one side.
func (g *Games) Add(game *cdc.Game, side cdc.Color) {
	if game.Ending() == cdc.Unfinished || game.PositionAt(0).Bitboard(cdc.FaceDown) != 0 {
		g.Skipped++
		return
	}
	g.Used++
	winner, end := game.Winner(), material.LivingIn(game.Position())
	kingAtEnd, restAtEnd := hope.Worth(end, side)
	for game = game.Clone(); game.Len() > 0; {
		game.Undo()
		features, calm := g.describe(game, side)
		if !calm {
			continue
		}
		add := func(head int, target float64) { g.examples[head] = append(g.examples[head], example{features, target}) }
		if winner != side {
			add(hope.Win, 0)
			add(hope.Draw, oneIf(winner == cdc.NoColor))
			continue
		}
		add(hope.Win, 1)
		king, rest := hope.Worth(g.state.Board().Living, side)
		if king > 0 {
			add(hope.KingKept, oneIf(kingAtEnd > 0))
		}
		if rest > 0 {
			add(hope.RestKept, float64(restAtEnd)/float64(rest))
		}
	}
}

// describe also reports whether no capture pays, since a search trusts a forecast only there.
func (g *Games) describe(game *cdc.Game, side cdc.Color) (features hope.Features, calm bool) {
	var forecast eval.Forecast
	goal := negascout.Goal{Side: side, DrawPoints: cdc.DrawPoints}
	g.state.Begin(game)
	g.search.Begin(goal)
	g.state.Forecast(&forecast)
	board := g.state.Board()
	return hope.Describe(&forecast, board, side), g.search.Score(0) == goal.Score(&forecast, board.Turn)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// LeastGames keeps a model from being fitted to luck.
const LeastGames = 100

// Fit returns the model that explains the games best.
func (g *Games) Fit() (*hope.Model, error) {
	if g.Used < LeastGames {
		return nil, fmt.Errorf("a fit needs %d games that were played to their end with every piece face up, and the runs have %d", LeastGames, g.Used)
	}
	var (
		model = new(hope.Model)
		errs  [hope.NumHeads]error
	)
	for head := range model {
		model[head], errs[head] = regress(g.examples[head])
	}
	return model, errors.Join(errs[:]...)
}
