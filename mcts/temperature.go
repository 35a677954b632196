package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Temperature orders the admission of children. The next one is drawn with a
// probability proportional to exp(v/T), where T = Start / (1 + n/Cooling) falls
// as the parent's visits n grow. A waiting child has no mean yet, so v is the
// logarithm of its prior, or with no [Policy] its [Evaluator]'s value or [Game.Promise],
// plus what RAVE has seen of it. When it is off, the order is uniformly random.
type Temperature struct {
	On      bool
	Start   float64
	Cooling float64
}

// negligible is an exponent below which a child is never drawn, so its weight is not worked out.
const negligible = 10

// drawByTemperature returns the index of the waiting child to admit.
func (s *Search[M]) drawByTemperature(parent *node[M], waiting []node[M]) int {
	t := &s.config.Temperature
	if !t.On {
		return int(s.random.Float64() * float64(len(waiting)))
	}
	s.weights = s.weights[:0]
	best, unit := math.Inf(-1), s.explorationScale(parent)
	for i := range waiting {
		v := s.promise(parent, &waiting[i], unit)
		if s.weights = append(s.weights, v); v > best {
			best = v
		}
	}
	temperature, total := t.at(parent.visits), 0.0
	for i, v := range s.weights {
		switch {
		case s.policy == nil:
			total += repeatable.Exp((v - best) / temperature)
		case best-v < negligible*temperature:
			total += float64(repeatable.RoughExp(float32((v - best) / temperature))) // as rough as the priors
		}
		s.weights[i] = total
	}
	mark := s.random.Float64() * total
	for i, upTo := range s.weights {
		if mark < upTo {
			return i
		}
	}
	return len(waiting) - 1
}

func (s *Search[M]) promise(parent, child *node[M], unit float64) float64 {
	seen := s.seenByRAVE(parent, child)
	if s.policy != nil {
		return float64(repeatable.RoughLog(child.prior)) + seen/unit
	}
	if seen = float64((1 - s.minimaxWeight()) * seen); s.evaluator != nil {
		return float64(child.minimax) + seen
	}
	return s.game.Promise(child.move) + seen
}

// at returns the temperature after some visits. It stays positive, so that a
// Start of zero means "best first".
func (t *Temperature) at(visits float64) float64 {
	return max(1e-9, t.Start/(1+visits/max(1, t.Cooling)))
}
