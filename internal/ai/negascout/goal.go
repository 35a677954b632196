package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
)

// Score is the worth of a position to its side to move, within ±[MaxScore].
type Score int32

// MaxScore bounds every [Score].
const MaxScore Score = 28000

// Value returns the score on a scale from -1 to 1.
func (s Score) Value() float64 { return float64(s) / float64(MaxScore) }

// The homework's points are not zero-sum: a draw is nearly as bad as a loss for
// both sides. So a search plays for the points of one side, and takes the other
// to play against them.
const (
	scoresPerPoint = 40000
	midPoints      = (cdc.WinPoints + cdc.MaxBonus) / 2
	// haste is the worth in points of certainty. It makes a side that is sure to
	// win get on with it, and one that is sure to lose hold out.
	haste = 0.04
	// leastWin is below the score of any game that is won, for either side.
	leastWin Score = (cdc.WinPoints - midPoints) * scoresPerPoint
)

// Goal is whose points count, and how many a draw brings.
type Goal struct {
	Side       cdc.Color
	DrawPoints float32
	// Corrector, unless nil, has the last word on each forecast.
	Corrector Corrector
}

// A Corrector changes the forecast of a board for the side whose points count. It must be comparable.
type Corrector interface {
	Correct(forecast *eval.Forecast, board *eval.Board, side cdc.Color)
}

// Forecast is [gamestate.State.Forecast], with any correction.
func (g Goal) Forecast(forecast *eval.Forecast, state *gamestate.State) {
	if state.Forecast(forecast); g.Corrector != nil {
		g.Corrector.Correct(forecast, state.Board(), g.Side)
	}
}

// Score returns a forecast's worth to the side to move.
func (g Goal) Score(forecast *eval.Forecast, mover cdc.Color) Score {
	certainty := forecast[g.Side&1].Certainty - forecast[g.Side&1^1].Certainty
	score := Score((forecast.Points(g.Side, g.DrawPoints) + float32(haste*certainty) - midPoints) * scoresPerPoint)
	if mover != g.Side {
		return -score
	}
	return score
}
