package mcts

import "math"

// uncertainty is what [Judge.Doubt] said of a position, or zero. It is short so that a node fills one cache line.
type uncertainty uint16

// uncertaintySteps fit 2, the whole range of values, in 16 bits.
const uncertaintySteps = 1 << 15

func newUncertainty(value float64) uncertainty {
	return uncertainty(min(1+float64(value*uncertaintySteps), math.MaxUint16))
}

func (u uncertainty) value() float64 { return float64(float64(u) / uncertaintySteps) }

// window returns the values that a new leaf is expected to lie between: see [Config.Window].
func (w *worker[M]) window() (low, high float64) {
	parent := &w.path[len(w.path)-2]
	parent.lock.acquire()
	values, reach := parent.position.tally, float64(w.config.Window*parent.position.uncertainty.value())
	parent.lock.release()
	if reach <= 0 || values.visits == 0 {
		return -1, 1
	}
	return max(-1, values.mean()-reach), min(1, values.mean()+reach)
}
