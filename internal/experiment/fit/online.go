package fit

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/samples"
)

// Online trains weights in place, on examples as they come. Between short turns of training, the weights play
// the next games. That learns far sooner than large rounds do, whose games are all played by outdated weights.
type Online struct {
	plan     OnlinePlan
	networks []*network
	random   *prng.Stream
	// recent is a ring of the latest examples. Of all that were ever added, trained have had their turn.
	recent         []example
	added, trained int
	steps          int
	fresh, batch   []example
}

// OnlinePlan says how to learn.
type OnlinePlan struct {
	Plan
	Parts Parts
}

const (
	// Small batches give more steps for the same work.
	onlineBatch = 2 * partSize
	// The examples to train on are the latest quarter of all so far, up to mostRecent. Early ones are soon outdated.
	recentShare, mostRecent = 4, 1 << 21
)

// NewOnline starts from weights that may be all zeros. An evaluator of them must load them again after each turn.
func NewOnline(weights *eval.Weights, plan OnlinePlan) *Online {
	o := &Online{plan: plan, random: prng.Seeded(plan.Seed), batch: make([]example, onlineBatch)}
	woken := *weights
	if wake(&woken, o.random); plan.Parts.FaceUp {
		weights.FaceUp = woken.FaceUp
	}
	if plan.Parts.FaceDown {
		weights.FaceDown = woken.FaceDown
	}
	if plan.Parts.Policy {
		weights.Policy = woken.Policy
	}
	o.networks = newNetworks(weights, plan.Parts, plan.Workers)
	return o
}

// AddGame adds a game's positions. If one side was weak, the policy learns the other's moves alone.
func (o *Online) AddGame(game *samples.Game, weak cdc.Color) {
	o.fresh = appendExamples(o.fresh[:0], game, o.plan.Lambda)
	for _, e := range o.fresh {
		if e.board.Turn == weak && !e.isCalm() {
			continue
		}
		if weak != cdc.NoColor {
			e.board.MarkWeak(weak)
			e.valueOnly = e.board.Turn == weak
		}
		o.add(e)
	}
}

// AddChance adds a board with nothing but the mover's chance of winning. The other side has the rest.
func (o *Online) AddChance(board *eval.Board, chance float32) {
	o.add(example{board: *board, target: [2]result{{win: chance}, {win: 1 - chance}}, valueOnly: true, leadless: true})
}

func (o *Online) add(e example) {
	for i, side := range [...]cdc.Color{e.board.Turn, e.board.Turn.Opponent()} {
		e.target[i].winTimesLead = min(e.target[i].win, e.target[i].winTimesLead/max(e.board.LeadUnit(side), 1.0/cdc.FullMaterial))
	}
	if len(o.recent) < mostRecent {
		o.recent = append(o.recent, e)
	} else {
		o.recent[o.added%mostRecent] = e
	}
	o.added++
}

// Added returns the number of examples so far.
func (o *Online) Added() int { return o.added }

// Train takes the steps that the new examples pay for. The rate falls to nothing as progress runs from 0 to 1.
func (o *Online) Train(progress float64) {
	const warmUp = 50
	window := min(max(o.added/recentShare, o.added-o.trained), mostRecent)
	for o.trained = o.added; o.steps < int(o.plan.Epochs*float64(o.added)/onlineBatch); o.steps++ {
		for i := range o.batch {
			o.batch[i] = o.recent[(o.added-1-o.random.IntN(window))%mostRecent]
		}
		rate := o.plan.Rate * min(float64(o.steps+1)/warmUp, 1-progress)
		train(o.networks, o.batch, adamStep(o.steps, rate, o.plan.Decay), o.plan.Workers)
	}
}
