package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/preprocess"
	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// funcs returns what the prose can call. docs/report.md lists them.
func (r *results) funcs(numbers numbering) template.FuncMap {
	return template.FuncMap{
		"match":      reader(r, summary.KindMatch, r.newMatch),
		"sweep":      reader(r, summary.KindSweep, finding.NewSweep),
		"ablation":   reader(r, summary.KindAblation, finding.NewAblation),
		"generators": reader(r, summary.KindGenerators, func(s finding.Source) finding.Generators { return finding.Generators{Source: s} }),

		"has":          r.has,
		"enough":       r.enough,
		"lacking":      r.lacking,
		"otherMatches": r.otherMatches,

		"preset":        func() string { return r.Preset },
		"param":         r.param,
		"authored":      func() bool { return r.Author != "" },
		"preprocessing": r.preprocessing,

		"machines":   func() string { return finding.Machines(r.used()) },
		"conditions": func(name string) (string, error) { s, err := r.get(name); return s.Conditions(), err },
		"contains":   strings.Contains,
		"estimate":   finding.Estimate,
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
			return found, fmt.Errorf("%s is of the kind %s, not %s", r.path(s.Name), s.Kind, kind)
		}
		return read(s), nil
	}
}

func (r *results) newMatch(s finding.Source) finding.Match { return finding.NewMatch(s, r.StandIns) }

// enough reports whether a study was played, and has the games for a finding.
func (r *results) enough(name string) (bool, error) {
	if !r.has(name) {
		return false, nil
	}
	s, err := r.get(name)
	return s.Enough(), err
}

// lacking lists the topics of those among some studies that have no finding.
func (r *results) lacking(names ...string) (string, error) {
	var topics []string
	for _, name := range names {
		if enough, err := r.enough(name); err != nil {
			return "", err
		} else if !enough {
			topics = append(topics, Topic(name))
		}
	}
	return printable.List(topics), nil
}

// otherMatches leaves out those against another build of the agent, which are its history.
func (r *results) otherMatches(except ...string) (matches []finding.Match) {
	for _, s := range r.all {
		program, _, _ := strings.Cut(s.Setup.Opponent, " ")
		isHistory := strings.HasPrefix(path.Base(program), "agent") && s.Setup.OpponentBuild != s.Setup.AgentBuild
		isExcepted := slices.ContainsFunc(except, func(name string) bool { return s.Name == name || s.Name == r.fileOf(name) })
		if s.Kind == summary.KindMatch && arena.VariantOf(s.Setup.Rules).Traits().Name == arena.DarkChess && r.isOfPreset(s) && !isHistory && !isExcepted {
			matches = append(matches, r.newMatch(r.use(s)))
		}
	}
	return matches
}

// param returns a parameter's value under the report's preset.
func (r *results) param(name string) (string, error) {
	settings, err := player.Preset(r.Preset)
	if err != nil {
		return "", err
	}
	p, err := settings.Params().Lookup(name)
	if err != nil {
		return "", err
	}
	return p.String(), nil
}

// preprocessing is how the agent's learned files were made.
type preprocessing struct {
	// Remade is false for the files that came with the project.
	Remade  bool
	Minutes string
	// WithinLimit says that they took no longer than the course allows.
	WithinLimit bool
}

func (r *results) preprocessing() preprocessing {
	const limit = 30
	minutes := cmp.Or(r.Remade.Minutes(), preprocess.Minutes)
	return preprocessing{r.Remade > 0, strings.TrimSuffix(figure.Decimal(minutes, 1), ".0"), minutes <= limit}
}
