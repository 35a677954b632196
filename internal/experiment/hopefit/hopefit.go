// Package hopefit adapts a [hope.Model] to the games of real matches against one opponent.
package hopefit

import (
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/experiment/spar"
)

// Games gathers examples for a model's evaluation. Its prediction of moves and its policy stay as they are.
type Games struct {
	start    *hope.Model
	state    *gamestate.State
	captures *negascout.Search
	points   *eval.Weights
	learner  *fit.Online
	// Used counts the games that were played out face up, and Skipped the others.
	Used, Skipped int
}

// A few hundred games are little for a network, so it moves only gently from where it starts.
var plan = fit.OnlinePlan{Plan: fit.Plan{Epochs: 8, Lambda: 0.98, Rate: 0.0003}, Parts: fit.Parts{FaceUp: true}}

// New returns no games yet, and a model to start from.
func New(start *hope.Model) *Games {
	points := &eval.Weights{FaceUp: start.Points}
	evaluator := eval.New(points)
	evaluator.LoadHope(&start.Points, &start.Policy)
	state := gamestate.New(evaluator, nil)
	return &Games{start: start, state: state, captures: negascout.New(state, negascout.Short()), points: points, learner: fit.NewOnline(points, plan)}
}

// Add learns from a game in which the agent had one side.
func (g *Games) Add(game *cdc.Game, side cdc.Color) {
	if game.Ending() == cdc.Unfinished || game.PositionAt(0).Bitboard(cdc.FaceDown) != 0 {
		g.Skipped++
		return
	}
	g.Used++
	record := samples.Game{Start: game.PositionAt(0), Plies: make([]samples.Ply, game.Len()), Result: spar.ResultOf(game)}
	for game = game.Clone(); game.Len() > 0; game.Undo() {
		g.state.BeginAgainst(game, side.Opponent())
		g.captures.Begin(negascout.Goal{Side: side, DrawPoints: cdc.DrawPoints})
		ply := game.Ply(game.Len() - 1)
		record.Plies[game.Len()-1] = samples.Ply{Ply: ply, Best: ply.Move, Value: samples.ValueOf(*g.captures.Settled())}
	}
	g.learner.AddGame(&record, side.Opponent())
}

// LeastGames keeps a model from being fitted to luck.
const LeastGames = 100

// Fit returns the adapted model.
func (g *Games) Fit() (*hope.Model, error) {
	if g.Used < LeastGames {
		return nil, fmt.Errorf("a fit needs %d games that were played to their end with every piece face up, and the runs have %d", LeastGames, g.Used)
	}
	g.learner.Train(0)
	g.points.Round()
	return &hope.Model{Playouts: g.start.Playouts, Points: g.points.FaceUp, Policy: g.start.Policy}, nil
}
