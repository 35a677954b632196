package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// results is a folder of summaries, each named after its file.
type results struct {
	dir string
	all []summary.Summary
	// unreadable holds the errors of the other JSON files, which are fatal only
	// if the prose asks for those.
	unreadable map[string]error
	bundled    []cdc.Position
}

func readResults(dir string, bundled []cdc.Position) (*results, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r := &results{dir: dir, unreadable: map[string]error{}, bundled: bundled}
	for _, entry := range entries {
		name, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if s, err := summary.Read(r.path(name)); err != nil {
			r.unreadable[name] = err
		} else {
			s.Name = name
			r.all = append(r.all, s)
		}
	}
	return r, nil
}

func (r *results) path(name string) string { return filepath.Join(r.dir, name+".json") }

// studies are the summaries that `make studies` writes.
var studies = []string{"c", "rave", "pruning", "expansion", "temperature", "depth-i", "generators", "ablation"}

func (r *results) get(name string) (summary.Summary, error) {
	if i := slices.IndexFunc(r.all, func(s summary.Summary) bool { return s.Name == name }); i >= 0 {
		return r.all[i], nil
	}
	remedy := fmt.Sprintf("for a match, `experiments match --summary %s` makes it", r.path(name))
	switch {
	case name == "bench":
		remedy = "`make bench` makes it"
	case slices.Contains(studies, name):
		remedy = fmt.Sprintf("`make studies` makes it, or `experiments study studies/%s.toml` alone", name)
	}
	if err := r.unreadable[name]; err != nil {
		return summary.Summary{}, fmt.Errorf("%w; %s anew", err, remedy)
	}
	return summary.Summary{}, fmt.Errorf("%s is missing; %s", r.path(name), remedy)
}

// reader returns a template function that looks up a summary of one kind.
func reader[T any](r *results, kind summary.Kind, read func(summary.Summary) T) func(name string) (T, error) {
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

// funcs returns what the prose can call.
func (r *results) funcs() template.FuncMap {
	newMatch := func(s summary.Summary) finding.Match { return finding.NewMatch(s, r.bundled) }
	return template.FuncMap{
		"match":      reader(r, summary.KindMatch, newMatch),
		"sweep":      reader(r, summary.KindSweep, func(s summary.Summary) finding.Sweep { return finding.NewSweep(s, new(player.Settings).Params()) }),
		"ablation":   reader(r, summary.KindAblation, finding.NewAblation),
		"generators": reader(r, summary.KindGenerators, func(s summary.Summary) finding.Generators { return finding.Generators{Summary: s} }),
		"otherMatches": func(except ...string) (matches []finding.Match) {
			for _, s := range r.all {
				if s.Kind == summary.KindMatch && arena.VariantOf(s.Setup.Rules).Traits().Name == arena.DarkChess && !slices.Contains(except, s.Name) {
					matches = append(matches, newMatch(s))
				}
			}
			return matches
		},
		"has": func(name string) bool {
			_, damaged := r.unreadable[name]
			_, err := r.get(name)
			return err == nil || damaged // which reading it then reports
		},
		"machines":   func() string { return finding.Machines(r.all) },
		"conditions": func(name string) (string, error) { s, err := r.get(name); return s.Conditions(), err },
		"estimate":   finding.Estimate,
	}
}
