// Package hope predicts what the agent really takes from a weak opponent.
//
// The networks learn from good play, where a side that is behind has next to no
// chance, and a win costs many pieces. Against the baseline neither is so. Four
// logistic regressions, which package hopefit fits to real games, turn the
// networks' forecast into one for such an opponent.
package hope

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/chess/material"
)

// The regressions of a [Model].
const (
	// Win is the chance of winning, and Draw that of a draw in a game that is not won.
	Win = iota
	Draw
	// KingKept is the chance that the king lives to see a win, and RestKept the share of the other pieces' value that does.
	KingKept
	RestKept
	NumHeads
)

// Model holds each regression's coefficients.
type Model [NumHeads]Features

// Features describe a position to one side. Each is between -1 and 1.
type Features [numFeatures]float32

const (
	constant = iota
	edge     // the logit of its winning, by good play
	deficit  // the part of that below an even chance
	danger   // the logit of its losing
	kept     // the share of its material that a win leaves it, by good play
	pieces
	enemies
	enemyPawns
	enemyCannons
	quiet
	numFeatures
)

// Describe returns the features of a face-up board, given the networks' forecast.
func Describe(forecast *eval.Forecast, board *eval.Board, side cdc.Color) Features {
	const army = cdc.NumSquares / 2
	own, other := &forecast[side&1], &forecast[side&1^1]
	share := func(kind cdc.Kind) float32 {
		return float32(board.Living.Count(cdc.NewPiece(side.Opponent(), kind))) / float32(kind.Count())
	}
	lateness := float32(max(0, board.Quiet)) / eval.QuietLimit
	return Features{
		constant: 1, edge: own.Certainty + own.Outlook - 1, deficit: own.Outlook - 1, danger: other.Certainty + other.Outlook - 1,
		kept:   min(1, float32(own.WinLead*cdc.FullMaterial)/float32(max(1, board.Living.Value(side)))),
		pieces: float32(board.Living.Side(side).Len()) / army, enemies: float32(board.Living.Side(side.Opponent()).Len()) / army,
		enemyPawns: share(cdc.Pawn), enemyCannons: share(cdc.Cannon), quiet: lateness * lateness,
	}
}

// Worth splits a side's value in the bonus into its king's and the rest's.
func Worth(living material.Set, side cdc.Color) (king, rest int) {
	king = cdc.King.Value() * living.Count(cdc.NewPiece(side, cdc.King))
	return king, living.Value(side) - king
}

// Predict returns a regression's output, from 0 to 1.
func (m *Model) Predict(head int, features *Features) float32 {
	var logit float32
	for i := range features {
		logit += float32(m[head][i] * features[i])
	}
	return eval.Sigmoid(logit)
}

// Hope is a model, and the faith in it. Its zero value hopes for nothing.
type Hope struct {
	Model *Model
	// Weight is the model's share in the chances of the results. The rest is good play's,
	// which keeps a search from drifting where the model says that every move wins.
	Weight float32
}

// Correct turns the forecast of a game that is not over into the one for a side whose opponent is weak.
func (h Hope) Correct(forecast *eval.Forecast, board *eval.Board, side cdc.Color) {
	m, own, other, features := h.Model, &forecast[side&1], &forecast[side&1^1], Describe(forecast, board, side)
	// What good play gives is sure against any play, and the tables' wins must stay wins.
	win := max(own.Win, m.Predict(Win, &features))
	loss := float32((1 - win) * (1 - m.Predict(Draw, &features)))
	own.Win += float32(h.Weight * (win - own.Win))
	other.Win += float32(h.Weight * (loss - other.Win))
	king, rest := Worth(board.Living, side)
	own.WinLead = (float32(float32(king)*m.Predict(KingKept, &features)) + float32(float32(rest)*m.Predict(RestKept, &features))) / cdc.FullMaterial
}
