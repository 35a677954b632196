package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// maxPoints is more than a plot can show.
const maxPoints = 400

// sweep tries each value of one parameter, or each cell of a grid of two.
type sweep struct {
	*Study
	axes     summary.Axes
	settings []setting
}

func newSweep(s *Study) (*sweep, error) {
	if n := len(s.spec.Vary); n != 1 && n != 2 {
		return nil, s.spec.blame("", fmt.Errorf("a sweep varies one parameter or two, not %d: "+
			"give --vary c=0.2,0.4,0.8, or in a file c = [0.2, 0.4, 0.8] under [vary]", n))
	}
	w := &sweep{Study: s, settings: []setting{{}}}
	err := s.eachVariation(func(p param.Param, values []string) error {
		axis, err := newAxis(p, values)
		if err != nil {
			return err
		}
		if axis.Param == timeAxis {
			if s.spec.Confirm > 0 {
				return errors.New("the thinking time has no default to confirm against: leave confirm out")
			}
			axis.Default = ""
		}
		if points := len(w.settings) * len(axis.Values); points > maxPoints {
			return fmt.Errorf("the sweep has %d points, and the most is %d", points, maxPoints)
		}
		w.axes, w.settings = append(w.axes, axis), cross(w.settings, axis)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return w, w.checkPoints()
}

// checkPoints refuses values that contradict each other or the fixed ones.
func (w *sweep) checkPoints() error {
	for _, point := range w.settings {
		trial := *w.Study
		for flag := range slices.Chunk(point.flags, 2) {
			_ = trial.boundParams().Set(strings.TrimPrefix(flag[0], "--"), flag[1]) // its axis has checked it
		}
		if trial.base.Algorithm == player.NegaScout && w.spec.Fixed["search"] != player.NegaScout && !slices.Contains(point.flags, "--search") {
			continue // auto chose it, and falls back on MCTS
		}
		if err := trial.base.Check(); err != nil {
			return w.spec.blame("", fmt.Errorf("%s: %w", point.label, err))
		}
	}
	return nil
}

// timeAxis names the agent's thinking time, which a sweep can vary like a parameter.
const timeAxis = "milliseconds"

// variables returns all that the study can vary.
func (s *Study) variables() param.List {
	if s.spec.Kind != summary.KindSweep {
		return s.params()
	}
	return append(s.params(), param.NewInt(new(int), timeAxis, 1, int(protocol.MaxThinkingTime/time.Millisecond), "the agent's time for each ply"))
}

// eachVariation visits each varied parameter, which holds its default.
func (s *Study) eachVariation(visit func(p param.Param, values []string) error) error {
	for i, v := range s.spec.Vary {
		p, err := s.variables().Lookup(v.Param)
		if err == nil && slices.ContainsFunc(s.spec.Vary[:i], func(earlier Variation) bool { return earlier.Param == v.Param }) {
			err = fmt.Errorf("%s is varied twice", v.Param)
		}
		if err == nil {
			err = visit(p, v.Values)
		}
		if err != nil {
			return s.spec.blame(varySection+"."+v.Param, err)
		}
	}
	return nil
}

// newAxis spells the values as the parameter does. With none given, a switch
// or a choice takes all of its own.
func newAxis(p param.Param, values []string) (summary.Axis, error) {
	axis := summary.Axis{Param: p.Name, Help: p.Help, Default: p.String(), Numeric: isNumeric(p)}
	if len(values) == 0 {
		values = p.Choices
	}
	for _, value := range values {
		if err := p.Set(value); err != nil {
			return axis, err
		}
		if slices.Contains(axis.Values, p.String()) {
			return axis, fmt.Errorf("%s has the value %s twice", p.Name, p)
		}
		axis.Values = append(axis.Values, p.String())
	}
	if len(values) < 2 {
		return axis, fmt.Errorf("%s needs two values or more, each %s", p.Name, p.Range())
	}
	if axis.Numeric {
		slices.SortFunc(axis.Values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	}
	return axis, nil
}

func isNumeric(p param.Param) bool { return p.Kind == param.Int || p.Kind == param.Float }

// number reads a value that a numeric parameter has accepted.
func number(value string) float64 {
	x, _ := strconv.ParseFloat(value, 64)
	return x
}

// cross extends every setting by every value of an axis.
func cross(settings []setting, axis summary.Axis) []setting {
	var crossed []setting
	for _, s := range settings {
		for _, value := range axis.Values {
			next := s
			next.label = strings.TrimSpace(s.label + " " + axis.Param + "=" + value)
			next.values = append(slices.Clone(s.values), value)
			if axis.Param == timeAxis {
				next.budget = protocol.Budget{Time: time.Duration(number(value)) * time.Millisecond}
			} else {
				next.flags = append(slices.Clone(s.flags), "--"+axis.Param, value)
			}
			crossed = append(crossed, next)
		}
	}
	return crossed
}

func (w *sweep) games() int { return len(w.settings)*w.spec.Games + 2*w.spec.Confirm }

func (w *sweep) forecast() runner.Forecast {
	pairs := w.spec.Games / 2
	return w.estimate(w.round(w.settings, 0, pairs), w.confirmation(nil, pairs))
}

func (w *sweep) run(ctx context.Context, into *summary.Summary) error {
	pairs := w.spec.Games / 2
	tallies, err := w.play(ctx, w.round(w.settings, 0, pairs))
	if tallies == nil {
		return err
	}
	// A tie goes to the default: there is then no reason to change it.
	best := 0
	for i := range tallies {
		lead := tallies[i].Score(arena.A).Mean - tallies[best].Score(arena.A).Mean
		if lead > 0 || lead == 0 && w.isDefault(i) {
			best = i
		}
	}
	into.Sweep = &summary.Sweep{Axes: w.axes, Best: best, Points: compare(tallies, stats.EveryTwo(len(tallies))).points(w.settings, best)}
	if w.settings[0].budget != (protocol.Budget{}) {
		into.Setup.Budget = summary.TimeControl{Swept: true}
	}
	if err == nil && w.spec.Confirm > 0 && !w.isDefault(best) {
		into.Sweep.Confirmation, err = w.confirm(ctx, w.settings[best].flags, pairs)
	}
	return err
}

func (w *sweep) isDefault(point int) bool { return w.axes.AreDefault(w.settings[point].values) }
