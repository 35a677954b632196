package hope

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/repeatable"
)

// Predictor says what the baseline is likely to play. Each goroutine needs its own.
type Predictor struct {
	before, after eval.Sums
	network       *eval.Evaluator
	// rated counts the moves that the network has been asked about.
	rated      int
	results    [batch]playout.Result
	contenders [cdc.MaxMoves]estimate
}

// NewPredictor returns the predictor of a network such as [Model.Playouts], which must not change while it is in use.
func NewPredictor(playouts *eval.Networks) *Predictor {
	return &Predictor{network: eval.NewFaceUp(playouts)}
}

// Load takes other weights, whose face-up networks are like [Model.Playouts].
func (p *Predictor) Load(weights *eval.Weights) { p.network.Load(weights) }

// temperature, in logits, allows for the network's error. About this much gave the baseline's real moves the highest likelihood.
const temperature = 0.045

// Predict writes the chance that the baseline chooses each legal move of a face-up board.
func (p *Predictor) Predict(chances []float64, board *eval.Board, moves []cdc.Move) {
	var logits [cdc.MaxMoves]float32
	p.Rate(logits[:len(moves)], board, moves)
	softmax(chances, logits[:len(moves)], temperature)
}

// Rate writes the logit of each move's mean, for the baseline.
func (p *Predictor) Rate(logits []float32, board *eval.Board, moves []cdc.Move) {
	p.rated += len(moves)
	plain := *board
	plain.Hidden = 0 // playouts know of no weak side
	p.network.Refresh(&p.before, &plain)
	for i, move := range moves {
		var forecast eval.Forecast
		next := plain
		next.Play(cdc.Ply{Move: move})
		if mean, over := Ending(&next); over {
			logits[i] = float32(logitOf(AsChance(-mean)))
			continue
		}
		p.network.Update(&p.after, &p.before, &next, eval.Change{From: move.From(), To: move.To(), Victim: plain.Squares[move.To()]})
		p.network.Forecast(&forecast, &next, &p.after)
		logits[i] = (forecast[plain.Turn&1].WinLogit() - forecast[next.Turn&1].WinLogit()) / 2
	}
}

func softmax(chances []float64, logits []float32, width float32) {
	const negligible = -20
	best, total := slices.Max(logits), 0.0
	for i, logit := range logits {
		chances[i] = float64(repeatable.RoughExp(max(negligible, (logit-best)/width)))
		total += chances[i]
	}
	for i := range logits {
		chances[i] /= total
	}
}
