package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Prior takes the moves' priors from a game's [Policy], in proportion to exp(Weight * logit).
// [Temperature] orders the moves by them, and [PUCT] explores by them. When it is off, only [RAVE.History] gives logits.
type Prior struct {
	On     bool
	Weight float64
}

// setPriors gives a new node's children, whose moves are w.moves, their priors. An outcome's is its probability.
func (w *worker[M]) setPriors(children []node[M], byChance bool) {
	if w.policy == nil || byChance {
		for i := range children {
			if children[i].prior = 1 / float32(len(children)); byChance {
				children[i].prior = float32(w.chancy.Probability(children[i].move))
			}
		}
		return
	}
	w.weights = append(w.weights[:0], make([]float64, len(w.moves))...)
	if w.config.Prior.On {
		w.policy.Rate(w.moves, w.weights)
	}
	w.addHistory(w.moves, w.weights)
	best, total := math.Inf(-1), float32(0)
	for _, logit := range w.weights {
		if logit > best {
			best = logit
		}
	}
	for i, logit := range w.weights {
		children[i].prior = repeatable.RoughExp(float32(math.Abs(w.config.Prior.Weight) * (logit - best)))
		total += children[i].prior
	}
	for i := range children {
		children[i].prior /= total
	}
}
