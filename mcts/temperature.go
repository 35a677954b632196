package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Temperature orders the children that wait. The next one is drawn with a
// probability proportional to exp(v/T), where T = Start / (1 + n/Cooling) falls
// as the parent's visits n grow. A waiting child has no mean yet, so v is the
// logarithm of its prior, or with no [Policy] its [Game.Promise], plus what RAVE has seen of it.
// When it is off, a game with a Policy goes strictly by v, and any other in a random order.
type Temperature struct {
	On      bool
	Start   float64
	Cooling float64
}

// negligible is an exponent below which a child is never drawn, so its weight is not worked out.
const negligible = 10

// drawByTemperature returns the index of the waiting child that comes next.
func (w *worker[M]) drawByTemperature(parent *node[M], waiting []node[M]) int {
	t := &w.config.Temperature
	if !t.On && w.policy == nil {
		return int(w.random.Float64() * float64(len(waiting)))
	}
	w.weights = w.weights[:0]
	best, unit := math.Inf(-1), w.explorationUnit(parent)
	for i := range waiting {
		v := w.promise(parent, &waiting[i], unit)
		if w.weights = append(w.weights, v); v > best {
			best = v
		}
	}
	temperature, total := t.at(parent.visits), 0.0
	for i, v := range w.weights {
		switch {
		case w.policy == nil:
			total += repeatable.Exp((v - best) / temperature)
		case best-v < negligible*temperature:
			total += float64(repeatable.RoughExp(float32((v - best) / temperature))) // as rough as the priors
		}
		w.weights[i] = total
	}
	mark := w.random.Float64() * total
	for i, upTo := range w.weights {
		if mark < upTo {
			return i
		}
	}
	return len(waiting) - 1
}

func (w *worker[M]) promise(parent, child *node[M], unit float64) float64 {
	seen := seenByRAVE(parent, child)
	if w.policy != nil {
		return float64(repeatable.RoughLog(child.prior)) + seen/unit
	}
	return w.game.Promise(child.move) + seen
}

// at returns the temperature after some visits. It stays positive, so that a
// Start of zero means "best first".
func (t *Temperature) at(visits float64) float64 {
	const least = 1e-9
	if !t.On {
		return least
	}
	return max(least, t.Start/(1+visits/max(1, t.Cooling)))
}
