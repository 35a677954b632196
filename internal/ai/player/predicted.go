package player

import "darkchess/cdc"

// Trust is the model's share of the visits where the baseline is to move.
func (g *guidedGame) Trust() float64 {
	if g.state.Board().Turn == g.goal.Side {
		return 0
	}
	return g.trust
}

// Predict asks the network what the baseline will play. Where the search has spent much, real playouts sharpen that.
func (g *guidedGame) Predict(chances []float64, moves []cdc.Move, visits float64) {
	// A reply that is far ahead gets less, or the predictions along one line would leave no time for the tree.
	replies := float64(1 + len(g.path)/2)
	playouts := min(int(visits*g.settings.ReplyPlayouts/(replies*replies)), g.mostPlayouts)
	g.predicted += g.predictor.Sharpen(chances, g.state.Board(), moves, g.runner, playouts, g.isLate)
	// No reply is ruled out, so that the visits which look for the best one can find it.
	const doubt = 0.02
	for i, chance := range chances {
		chances[i] = float64((1-doubt)*chance) + doubt/float64(len(moves))
	}
}

// One prediction gets at most one part in predictionShare of the ply.
const predictionShare = 8

// Against the baseline most of a game is mopping up, where a longer search has little to gain. A ply ends after one part
// in decidedShare of its budget if its value is within decidedMargin, 0.05 points, of a win that loses nothing more.
const decidedShare, decidedMargin = 10, 0.07
