package learn

import (
	"math"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
	"darkchess/internal/base/repeatable"
)

const (
	units = eval.Units
	batch = 256
	// inputScale keeps the sum of a board's rows near 1.
	inputScale = 1.0 / 64
)

// Learner holds all samples so far, and the weights as they are being fitted.
type Learner struct {
	samples
	random *prng.Stream
	// rows holds a class's units for the mover, and then for the other side.
	rows            *table
	biases, outputs parameters
	// ratings uses four columns: by policy, and then by side.
	ratings *table
	offsets parameters
}

// New returns a learner that knows nothing.
func New(random *prng.Stream) *Learner {
	l := &Learner{random: random, rows: newTable(), biases: newParameters(units), outputs: newParameters(units),
		ratings: newTable(), offsets: newParameters(4 * eval.Offsets)}
	for i := range l.rows.parts.values {
		l.rows.parts.values[i] = float32(random.Float64()-0.5) / 20
	}
	for i := range units {
		l.biases.values[i], l.outputs.values[i] = 1, float32(i%2)-0.5
	}
	l.rows.step(0, 0)
	return l
}

// Losses are mean cross-entropies.
type Losses struct{ Value, Policy float64 }

// Add takes the samples of some games, and returns the losses on them, which the learner has not yet seen.
func (l *Learner) Add(games []Game) (fresh Losses) {
	positions, choices := len(l.positions), len(l.choices)
	l.add(games)
	for i := positions; i < len(l.positions); i++ {
		fresh.Value += l.judge(&l.positions[i], false) / float64(len(l.positions)-positions)
	}
	for i := choices; i < len(l.choices); i++ {
		fresh.Policy += l.rate(&l.choices[i], false) / float64(len(l.choices)-choices)
	}
	return fresh
}

// Fit trains on some batches at a falling rate. Later samples come from better play, and are drawn more often.
func (l *Learner) Fit(batches int) {
	draw := func(n int) int { return max(l.random.IntN(n), l.random.IntN(n)) }
	for i := range batches {
		rate := 0.01 * float32(batches-i) / float32(batches)
		for range batch {
			l.judge(&l.positions[draw(len(l.positions))], true)
		}
		l.rows.step(rate/2, 0.01)
		l.biases.step(rate/4, 0)
		l.outputs.step(rate/4, 0)
		if i%4 == 0 {
			for range batch {
				l.rate(&l.choices[draw(len(l.choices))], true)
			}
			l.ratings.step(rate, 0.01)
			l.offsets.step(rate, 0.01)
		}
	}
}

// judge returns the network's loss on a position, and adds up its slopes if it is to learn.
func (l *Learner) judge(p *position, learn bool) float64 {
	var sums, slopes [units]float32
	for side, counts := range p.counts {
		for _, c := range counts {
			addScaled(&sums, half(l.rows.rows, c.class, side), float32(c.squares))
		}
	}
	var logit float32
	for i := range sums {
		sums[i] = max(0, sums[i]*inputScale+l.biases.values[i])
		logit += sums[i] * l.outputs.values[i]
	}
	chance := 1 / (1 + math.Exp(-float64(logit)))
	if !learn {
		return -float64(p.chance)*math.Log(chance) - float64(1-p.chance)*math.Log(1-chance)
	}
	miss := float32(chance) - p.chance
	for i, sum := range sums {
		if sum > 0 {
			l.outputs.slopes[i] += miss * sum
			l.biases.slopes[i] += miss * l.outputs.values[i]
			slopes[i] = miss * l.outputs.values[i] * inputScale
		}
	}
	for side, counts := range p.counts {
		for _, c := range counts {
			addScaled(half(l.rows.slopes, c.class, side), &slopes, float32(c.squares))
		}
	}
	return 0
}

func half(table []float32, class shape.Class, side int) *[units]float32 {
	return (*[units]float32)(row(table, class)[side*units:])
}

func addScaled(sum, row *[units]float32, factor float32) {
	for i := 0; i < units; i += 4 {
		sum[i] += factor * row[i]
		sum[i+1] += factor * row[i+1]
		sum[i+2] += factor * row[i+2]
		sum[i+3] += factor * row[i+3]
	}
}

// rate is judge for a policy, whose ratings go through a softmax.
func (l *Learner) rate(c *choice, learn bool) float64 {
	var room [256]float32
	odds, top, total := room[:len(c.moves)], float32(math.Inf(-1)), float32(0)
	for i, m := range c.moves {
		for j := range 2 {
			column := 2*c.policy + j
			odds[i] += row(l.ratings.rows, m.classes[j])[column] + l.offsets.values[column*eval.Offsets+int(m.offsets[j])]
		}
		top = max(top, odds[i])
	}
	for i := range odds {
		odds[i] = repeatable.RoughExp(odds[i] - top)
		total += odds[i]
	}
	if !learn {
		return -math.Log(float64(odds[c.best] / total))
	}
	odds[c.best] -= total
	for i, m := range c.moves {
		for j := range 2 {
			column := 2*c.policy + j
			row(l.ratings.slopes, m.classes[j])[column] += odds[i] / total
			l.offsets.slopes[column*eval.Offsets+int(m.offsets[j])] += odds[i] / total
		}
	}
	return 0
}

// Weights returns the weights as they stand.
func (l *Learner) Weights() *eval.Weights {
	round := func(x float32) int16 { return int16(max(-math.MaxInt16, min(math.MaxInt16, math.Round(float64(x))))) }
	w := new(eval.Weights)
	for class := range shape.Class(shape.Classes) {
		for i, x := range row(l.rows.rows, class) {
			w.Rows[class][i/units][i%units] = round(x * inputScale * eval.One)
		}
		for column, x := range row(l.ratings.rows, class)[:4] {
			w.Policies[column/2].Classes[column%2][class] = round(x * eval.Logit)
		}
	}
	for i := range units {
		w.Biases[i], w.Outputs[i] = round(l.biases.values[i]*eval.One), round(l.outputs.values[i]*eval.One)
	}
	for i, x := range l.offsets.values {
		w.Policies[i/eval.Offsets/2].Offsets[i/eval.Offsets%2][i%eval.Offsets] = round(x * eval.Logit)
	}
	return w
}
