package study

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/base/param"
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
		return nil, s.spec.Blame("", fmt.Errorf("a sweep varies one parameter or two, not %d: "+
			"give --vary c=0.2,0.4,0.8, or in a file c = [0.2, 0.4, 0.8] under [vary]", n))
	}
	w := &sweep{Study: s, settings: []setting{{}}}
	err := s.eachVariation(func(p param.Param, values []string) error {
		axis, err := newAxis(p, values)
		if err != nil {
			return err
		}
		if s.spec.Confirm > 0 && axis.Default == "" && s.spec.isPlaceholder(p.Name) {
			return fmt.Errorf("%s has no default to confirm against: set it as well", p.Name)
		}
		if points := len(w.settings) * len(axis.Values); points > maxPoints {
			return fmt.Errorf("the sweep has %d points, and the most is %d", points, maxPoints)
		}
		shown := withoutFolders(axis)
		w.axes, w.settings = append(w.axes, shown), cross(w.settings, shown, axis.Values)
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
		if err := w.under(point.flags).base.Check(); err != nil {
			return w.spec.Blame("", fmt.Errorf("%s: %w", point.label, err))
		}
	}
	return nil
}

// newAxis spells the values as the parameter does. With none given, a switch
// or a choice takes all of its own.
func newAxis(p param.Param, values []string) (summary.Axis, error) {
	axis := summary.Axis{Param: p.Name, Help: p.Help, Default: p.String(), Numeric: isNumeric(p, values)}
	if len(values) == 0 {
		values = p.Choices
	}
	for _, value := range values {
		if err := p.Set(value); err != nil {
			return axis, err
		}
		if slices.ContainsFunc(axis.Values, func(earlier string) bool { return summary.SameValue(earlier, p.String()) }) {
			return axis, fmt.Errorf("%s has the value %s twice", p.Name, p)
		}
		axis.Values = append(axis.Values, p.String())
	}
	if len(values) < 2 {
		return axis, fmt.Errorf("%s needs two values or more, each %s", p.Name, p.Range())
	}
	if axis.Numeric {
		slices.SortFunc(axis.Values, func(a, b string) int { return cmp.Compare(summary.Number(a), summary.Number(b)) })
	}
	return axis, nil
}

// withoutFolders keeps the paths of weights out of a summary, unless only they tell the files apart.
func withoutFolders(axis summary.Axis) summary.Axis {
	if axis.Param != weightsParam {
		return axis
	}
	names := map[string]string{filepath.Base(axis.Default): axis.Default}
	short := axis
	short.Values = nil
	for _, path := range axis.Values {
		name := filepath.Base(path)
		if names[name] = cmp.Or(names[name], path); names[name] != path {
			return axis
		}
		short.Values = append(short.Values, name)
	}
	if axis.Default != "" {
		short.Default = filepath.Base(axis.Default)
	}
	return short
}

// cross extends every setting by every value of an axis. The engine is given the same values in full.
func cross(settings []setting, axis summary.Axis, full []string) []setting {
	var crossed []setting
	for _, s := range settings {
		for i, value := range axis.Values {
			crossed = append(crossed, setting{
				label:  strings.TrimSpace(s.label + " " + axis.Param + "=" + value),
				values: append(slices.Clone(s.values), value),
				flags:  append(slices.Clone(s.flags), "--"+axis.Param, full[i]),
			})
		}
	}
	return crossed
}

func (w *sweep) trials() []setting { return w.settings }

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
	if err == nil && w.spec.Confirm > 0 && !w.isDefault(best) {
		into.Sweep.Confirmation, err = w.confirm(ctx, w.settings[best].flags, pairs)
	}
	return err
}

func (w *sweep) isDefault(point int) bool { return w.axes.AreDefault(w.settings[point].values) }
