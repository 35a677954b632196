package hope

import (
	"math"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/playout"
)

const (
	// contender is the least chance of a move that is looked at more closely.
	contender = 0.005
	// ratedPerPlayout moves are rated by the network in about the time of a playout.
	ratedPerPlayout = 6
	// Each ply of looking ahead leaves a share of the network's error. Past mostPlies, real playouts are cheaper.
	errorLeft, mostPlies = 0.85, 2
	// With mostPlayouts, a mean is as sure as the baseline's own. They run in batches.
	mostPlayouts, batch = 15_000, 32 * playout.Lanes
	// A playout's value deviates by about playoutDeviation logits.
	playoutDeviation = 1.3
	// ownLuck is the part of the temperature that no prediction can remove.
	ownLuck = 0.01
	// A softmax's temperature stands for an error of gumbel times as much.
	gumbel = 1.28
)

// estimate is what is known of a move in contention.
type estimate struct {
	index int
	after eval.Board
	// logit is the network's, and total the sum of the means of the batches of playouts so far.
	logit, total float64
}

// Sharpen is [Predictor.Predict] with up to about so much more work, in playouts. It returns the work that it did.
// The work goes to the moves in contention: first to looking ahead by the playouts' rule, and then to rounds of real playouts.
// isLate, unless nil, is asked before each round.
func (p *Predictor) Sharpen(chances []float64, board *eval.Board, moves []cdc.Move, runner *playout.Runner, work int, isLate func() bool) (spent int) {
	began, contenders := p.rated, p.contenders[:0]
	p.Predict(chances, board, moves)
	for i := range moves {
		if chances[i] >= contender {
			contenders = append(contenders, estimate{index: i, after: *board})
		}
	}
	plies, networkError := 0, gumbel*temperature
	for cost := len(contenders) * len(moves); len(contenders) > 1 && plies < mostPlies && cost <= work*ratedPerPlayout; cost *= len(moves) {
		plies, networkError = plies+1, networkError*errorLeft
	}
	if plies == 0 {
		return (p.rated - began) / ratedPerPlayout
	}
	for i := range contenders {
		c := &contenders[i]
		c.after.Play(cdc.Ply{Move: moves[c.index]})
		c.logit = logitOf(1 - p.lookAhead(&c.after, plies))
	}
	spent = (p.rated - began) / ratedPerPlayout
	for batches := 0; ; batches++ {
		contenders = weigh(chances, contenders, networkError, batches)
		if len(contenders) < 2 || spent+len(contenders)*batch > work || batches*batch >= mostPlayouts || isLate != nil && isLate() {
			return spent
		}
		for i := range contenders {
			contenders[i].total -= Mean(runner, &contenders[i].after, p.results[:])
		}
		spent += len(contenders) * batch
	}
}

// weigh shares out the contenders' chances anew, and returns those that are still in contention.
// The network and the playouts each count by their precision.
func weigh(chances []float64, contenders []estimate, networkError float64, batches int) []estimate {
	var (
		logits [cdc.MaxMoves]float32
		among  [cdc.MaxMoves]float64
		share  float64
	)
	byNetwork, byPlayouts := 1/(networkError*networkError), float64(batches*batch)/(playoutDeviation*playoutDeviation)
	for i, c := range contenders {
		sum := float64(byNetwork*c.logit) + float64(byPlayouts*logitOf(AsChance(c.total/float64(max(1, batches)))))
		logits[i], share = float32(sum/(byNetwork+byPlayouts)), share+chances[c.index]
	}
	softmax(among[:], logits[:len(contenders)], float32(math.Sqrt(ownLuck*ownLuck+1/(gumbel*gumbel*(byNetwork+byPlayouts)))))
	for i, c := range contenders {
		chances[c.index] = share * among[i]
	}
	return slices.DeleteFunc(contenders, func(c estimate) bool { return chances[c.index] < contender })
}

// lookAhead returns the mover's mean, as a chance, over all that playouts may do in some plies. The network's errors average out in it.
func (p *Predictor) lookAhead(board *eval.Board, plies int) (value float32) {
	if mean, over := Ending(board); over {
		return AsChance(mean)
	}
	var (
		choices Choices
		logits  [cdc.MaxMoves]float32
	)
	if choices.List(board); plies == 1 {
		p.Rate(logits[:], board, choices.Moves[:choices.Len])
	}
	for i, move := range choices.Moves[:choices.Len] {
		found := eval.Sigmoid(logits[i])
		if plies > 1 {
			next := *board
			next.Play(cdc.Ply{Move: move})
			found = 1 - p.lookAhead(&next, plies-1)
		}
		value += float32(float32(choices.Chances[i]) * found)
	}
	return value
}
