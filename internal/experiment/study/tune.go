package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// Streams of the run's seed, after those that deals and games use.
const (
	probeSeeds = iota + paired.SeedStreams
	roundingSeeds
)

// nearest is the offset that makes [knob.value] round to the nearest whole number.
const nearest = 0.5

// tuning moves several parameters at once towards a higher score against the
// opponent. In each step, two probes play the same deals.
type tuning struct {
	*Study
	knobs []knob
}

// A knob maps the optimiser's unit interval onto a parameter's range.
type knob struct {
	name            string
	low, high, base float64
	whole           bool
	// unit follows the number in a flag.
	unit string
	// moreDigits than four are for a range that is narrow beside its distance from zero.
	moreDigits int
}

// value rounds a whole number down after adding offset. Offsets drawn from
// [0, 1) let probes that lie within one unit still be told apart.
func (k knob) value(unit, offset float64) float64 {
	x := k.low + float64(unit*(k.high-k.low))
	if k.whole {
		x = math.Floor(x + offset)
	} else {
		x = summary.Number(strconv.FormatFloat(x, 'g', 4+k.moreDigits, 64))
	}
	return min(max(x, k.low), k.high)
}

func newTuning(s *Study) (*tuning, error) {
	spec := &s.spec
	switch {
	case len(spec.Vary) == 0:
		return nil, spec.Blame("", errors.New("nothing to tune: give --vary c=0.1,2, or in a file c = [0.1, 2] under [vary]"))
	case spec.StepGames <= 0 || spec.StepGames%4 != 0:
		return nil, spec.Blame("step-games", fmt.Errorf("step-games cannot be %d: want a multiple of 4, for two probes from both sides", spec.StepGames))
	case spec.Games < spec.StepGames:
		return nil, spec.Blame("games", fmt.Errorf("%d games are fewer than one step of %d", spec.Games, spec.StepGames))
	}
	t := &tuning{Study: s}
	return t, s.eachVariation(t.addKnob)
}

func (t *tuning) addKnob(p param.Param, ends []string) error {
	if !isNumeric(p, ends) {
		return fmt.Errorf("%s is not a number, so it cannot be tuned: sweep it", p.Name)
	}
	if len(ends) != 2 {
		return fmt.Errorf("%s needs two values, the ends of the range to search, each %s", p.Name, p.Range())
	}
	axis, err := newAxis(p, ends)
	if err != nil {
		return err
	}
	k := knob{name: p.Name, low: summary.Number(axis.Values[0]), high: summary.Number(axis.Values[1]), whole: p.Kind == param.Int}
	switch p.Kind {
	case param.Duration:
		k.unit = "ms"
	case param.Text: // only the way that its values are written tells
		k.whole = !strings.ContainsAny(strings.Join(ends, "")+axis.Default, ".eE")
		k.moreDigits = max(0, int(math.Log10(max(-k.low, k.high)/(k.high-k.low))))
	}
	if axis.Default == "" {
		axis.Default = formatNumber(k.value(0.5, nearest)) + k.unit
		t.spec.Fixed[p.Name] = axis.Default
	}
	if !isNumeric(p, []string{axis.Default}) {
		return fmt.Errorf("%s is set to %q, which is no number to start from", p.Name, axis.Default)
	}
	k.base = summary.Number(axis.Default)
	t.knobs = append(t.knobs, k)
	return nil
}

// trials has the two far corners of the ranges.
func (t *tuning) trials() []setting {
	corner := func(unit float64) setting {
		return setting{flags: t.flags(slices.Repeat([]float64{unit}, len(t.knobs)), nearest)}
	}
	return []setting{corner(0), corner(1)}
}

func (t *tuning) steps() int { return t.spec.Games / t.spec.StepGames }

func (t *tuning) usedPairs() int { return t.steps() * (t.spec.StepGames / 4) }

func (t *tuning) games() int { return 4*t.usedPairs() + 2*t.spec.Confirm }

func (t *tuning) probeRound(plus, minus []string, first, pairs int) round {
	return t.round([]setting{{label: "plus", flags: plus}, {label: "minus", flags: minus}}, first, pairs)
}

func (t *tuning) forecast() runner.Forecast {
	return t.estimate(t.probeRound(nil, nil, 0, t.usedPairs()), t.confirmation(nil, t.usedPairs()))
}

func (t *tuning) values(point []float64, offset float64) []float64 {
	values := make([]float64, len(point))
	for i, k := range t.knobs {
		values[i] = k.value(point[i], offset)
	}
	return values
}

func (t *tuning) flags(point []float64, offset float64) []string {
	var flags []string
	for i, value := range t.values(point, offset) {
		flags = append(flags, "--"+t.knobs[i].name, formatNumber(value)+t.knobs[i].unit)
	}
	return flags
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (t *tuning) run(ctx context.Context, into *summary.Summary) error {
	start := make([]float64, len(t.knobs))
	for i, k := range t.knobs {
		start[i] = min(max((k.base-k.low)/(k.high-k.low), 0), 1)
	}
	optimiser := newSPSA(start, t.steps(), prng.Derive(t.spec.Seed, probeSeeds))
	probes, err := t.climb(ctx, optimiser)
	if len(optimiser.path) == 0 {
		return err
	}
	best := optimiser.result()
	result := &summary.Tune{Iterations: len(optimiser.path)}
	countForfeits(result, probes)
	for i, k := range t.knobs {
		result.Params = append(result.Params, summary.TunedParam{
			Name: k.name, Unit: k.unit, Min: k.low, Max: k.high, Start: k.value(start[i], nearest), Tuned: k.value(best[i], nearest),
		})
	}
	for step, point := range slices.Insert(optimiser.path, 0, start) {
		result.Trace = append(result.Trace, summary.TuneStep{Iteration: step, Values: t.values(point, nearest)})
	}
	result.Trace = thin(result.Trace)
	into.Tune, into.Setup.Boards = result, t.describeBoards(t.usedPairs())
	if err == nil && t.spec.Confirm > 0 {
		result.Confirmation, err = t.confirm(ctx, t.flags(best, nearest), t.usedPairs())
	}
	return err
}

// climb returns the probes of the steps that it finished.
func (t *tuning) climb(ctx context.Context, optimiser *spsa) (probes []summary.Probe, _ error) {
	rounding, pairs := prng.Seeded(prng.Derive(t.spec.Seed, roundingSeeds)), t.spec.StepGames/4
	for step := range t.steps() {
		plus, minus := optimiser.probes()
		offset := rounding.Float64()
		tallies, err := t.play(ctx, t.probeRound(t.flags(plus, offset), t.flags(minus, offset), step*pairs, pairs))
		if err != nil {
			return probes, err
		}
		for i, point := range [][]float64{plus, minus} {
			probes = append(probes, summary.Probe{Values: t.values(point, offset), Games: tallies[i].Games(), Faults: tallies[i].Faults()})
		}
		optimiser.update(tallies[0].Points[arena.A] - tallies[1].Points[arena.A])
	}
	return probes, nil
}

// countForfeits joins the probes that had the same values, and keeps those with a forfeit.
func countForfeits(into *summary.Tune, probes []summary.Probe) {
	slices.SortFunc(probes, func(a, b summary.Probe) int { return slices.Compare(a.Values, b.Values) })
	var joined []summary.Probe
	for _, probe := range probes {
		if len(joined) == 0 || !slices.Equal(joined[len(joined)-1].Values, probe.Values) {
			joined = append(joined, summary.Probe{Values: probe.Values})
		}
		last := &joined[len(joined)-1]
		last.Games, into.Games = last.Games+probe.Games, into.Games+probe.Games
		last.Add(probe.Faults)
		into.Add(probe.Faults)
	}
	if into.Forfeits > 0 {
		into.Forfeited = slices.DeleteFunc(joined, func(probe summary.Probe) bool { return probe.Forfeits == 0 })
	}
}
