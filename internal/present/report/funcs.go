package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"darkchess/internal/ai/player"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// funcs returns what the prose can call. docs/report.md lists them.
func (r *results) funcs(numbers numbering) template.FuncMap {
	return template.FuncMap{
		"match":      reader(r, summary.KindMatch, r.newMatch),
		"sweep":      reader(r, summary.KindSweep, newSweep),
		"ablation":   reader(r, summary.KindAblation, finding.NewAblation),
		"generators": reader(r, summary.KindGenerators, func(s finding.Source) finding.Generators { return finding.Generators{Source: s} }),
		"ratings":    reader(r, summary.KindRatings, func(s finding.Source) finding.Source { return s }),

		"curves":       r.curves,
		"otherMatches": r.otherMatches,
		"timed":        r.timed,
		"verdict":      r.verdict,
		"designs":      r.designs,

		"has":        r.has,
		"those":      func(names ...string) string { return strings.Join(r.those(names), ",") },
		"machines":   func() string { return finding.Machines(r.all) },
		"conditions": func(name string) (string, error) { s, err := r.get(name); return s.Conditions(), err },
		"contains":   strings.Contains,
		"estimate":   finding.Estimate,
		"param":      defaultValue,
		"figure":     func(name string) (string, error) { return numbers.of("Figure", name) },
		"table":      func(name string) (string, error) { return numbers.of("Table", name) },
	}
}

// reader returns a template function that looks up a summary of one kind.
func reader[T any](r *results, kind summary.Kind, read func(finding.Source) T) func(name string) (T, error) {
	return func(name string) (found T, err error) {
		s, err := r.get(name)
		if err != nil {
			return found, err
		}
		if s.Kind != kind {
			return found, fmt.Errorf("%s is of the kind %s, not %s", r.path(name), s.Kind, kind)
		}
		return read(s), nil
	}
}

func (r *results) newMatch(s finding.Source) finding.Match { return finding.NewMatch(s, r.standIns) }

func newSweep(s finding.Source) finding.Sweep {
	return finding.NewSweep(s, new(player.Settings).Params())
}

// those keeps the names that have a file.
func (r *results) those(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !r.has(name) })
}

func (r *results) curves(names ...string) (curves finding.Curves, err error) {
	for _, name := range r.those(names) {
		sweep, err := reader(r, summary.KindSweep, newSweep)(name)
		if err != nil {
			return nil, err
		}
		curves = append(curves, sweep)
	}
	return curves, nil
}

func (r *results) otherMatches(except ...string) (matches []finding.Match) {
	for _, s := range r.all {
		if s.Kind == summary.KindMatch && arena.VariantOf(s.Setup.Rules).Traits().Name == arena.DarkChess && !slices.Contains(except, s.Name) {
			matches = append(matches, r.newMatch(r.use(s)))
		}
	}
	return matches
}

// verdict is a summary's finding in one sentence, or nothing if there is no such file.
func (r *results) verdict(name string) (string, error) {
	if !r.has(name) {
		return "", nil
	}
	s, err := r.get(name)
	switch {
	case err != nil:
		return "", err
	case s.Match != nil:
		return r.newMatch(s).Verdict(), nil
	case s.Sweep != nil:
		return newSweep(s).Verdict(), nil
	case s.Ablation != nil:
		return finding.NewAblation(s).Verdict(), nil
	case s.Generators != nil:
		return finding.Generators{Source: s}.Verdict(), nil
	}
	return "", fmt.Errorf("%s is of the kind %s, which has no verdict", r.path(name), s.Kind)
}

func (r *results) timed(names ...string) (finding.Generators, error) {
	studies, err := r.list(r.those(names))
	if studies = slices.DeleteFunc(studies, func(s finding.Source) bool { return s.Generators == nil }); len(studies) == 0 {
		return finding.Generators{}, cmp.Or(err, errors.New("none of these is a study of the generators"))
	}
	return finding.Generators{Source: finding.Timed(studies)}, nil
}

func (r *results) designs(names ...string) ([]finding.Design, error) {
	studies, err := r.list(r.those(names))
	return finding.Designs(studies), err
}

// defaultValue returns a parameter's value in the agent that is given no flags.
func defaultValue(name string) (string, error) {
	settings, err := player.Preset(player.DefaultPreset)
	if err != nil {
		return "", err
	}
	p, err := settings.Params().Lookup(name)
	if err != nil {
		return "", err
	}
	return p.String(), nil
}
