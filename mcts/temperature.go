package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Temperature orders the admission of children. The next one is drawn with a
// probability proportional to exp(v/T), where T = Start / (1 + n/Cooling) falls
// as the parent's visits n grow. A waiting child has no mean yet, so v is the
// game's [Game.Promise] for its move, or its [Evaluator]'s value, plus what RAVE
// has seen of it. When it is off, the order is uniformly random.
type Temperature struct {
	On      bool
	Start   float64
	Cooling float64
}

// amafHalfWeight is the number of AMAF visits at which their evidence counts half.
const amafHalfWeight = 16

// drawByTemperature returns the index of the waiting child to admit.
func (s *Search[M]) drawByTemperature(parent *node[M], waiting []node[M]) int {
	t := &s.config.Temperature
	if !t.On {
		return int(s.random.Float64() * float64(len(waiting)))
	}
	s.weights = s.weights[:0]
	average, best := -parent.sum/max(1, parent.visits), math.Inf(-1)
	for i := range waiting {
		amaf := waiting[i].amaf
		seen := (amaf.sum - float64(amaf.visits*average)) / (amaf.visits + amafHalfWeight)
		v := s.promise(&waiting[i]) + float64((1-s.minimaxWeight())*seen)
		s.weights, best = append(s.weights, v), max(best, v)
	}
	temperature, total := t.at(parent.visits), 0.0
	for i, v := range s.weights {
		total += repeatable.Exp((v - best) / temperature)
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

func (s *Search[M]) promise(child *node[M]) float64 {
	if s.evaluator != nil {
		return float64(child.minimax)
	}
	return s.game.Promise(child.move)
}

// at returns the temperature after some visits. It stays positive, so that a
// Start of zero means "best first".
func (t *Temperature) at(visits float64) float64 {
	return max(1e-9, t.Start/(1+visits/max(1, t.Cooling)))
}
