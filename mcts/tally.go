package mcts

// tally sums the values of playouts.
type tally struct{ visits, sum, squares float64 }

// repeated returns the tally of some visits that all found one value.
func repeated(value, visits float64) tally {
	return tally{visits, float64(visits * value), float64(visits * value * value)}
}

func (t *tally) add(other tally) {
	t.visits += other.visits
	t.sum += other.sum
	t.squares += other.squares
}

func (t *tally) minus(other tally) tally {
	return tally{t.visits - other.visits, t.sum - other.sum, t.squares - other.squares}
}

func (t tally) negated() tally { return tally{t.visits, -t.sum, t.squares} }

func (t *tally) scaledTo(visits float64) tally {
	share := visits / t.visits
	return tally{visits, float64(share * t.sum), float64(share * t.squares)}
}

func (t *tally) mean() float64 { return t.sum / t.visits }

func (t *tally) variance() float64 {
	mean := t.mean()
	return max(0, t.squares/t.visits-float64(mean*mean))
}
