package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/results/summary"
)

// results is a folder of summaries, each named after its file.
type results struct {
	dir string
	all []summary.Summary
	// unreadable holds the errors of the other JSON files, which are fatal only
	// if the prose asks for those.
	unreadable map[string]error
	isUsed     map[string]bool
	standIns   []cdc.Position
	standard   standard
}

func readResults(o Options) (*results, error) {
	entries, err := os.ReadDir(o.Results)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r := &results{dir: o.Results, unreadable: map[string]error{}, isUsed: map[string]bool{}, standIns: o.StandIns}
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
	r.standard = newStandard(o, r.all)
	return r, nil
}

func (r *results) path(name string) string { return filepath.Join(r.dir, name+".json") }

// has is also true of a damaged file, which reading it then reports.
func (r *results) has(name string) bool {
	return r.unreadable[name] != nil || slices.ContainsFunc(r.all, func(s summary.Summary) bool { return s.Name == name })
}

func (r *results) use(s summary.Summary) finding.Source {
	r.isUsed[s.Name] = true
	return finding.Source{Summary: s, Mark: r.standard.mark(s)}
}

// used returns the summaries that the prose has asked for.
func (r *results) used() (used []finding.Source) {
	for _, s := range r.all {
		if r.isUsed[s.Name] {
			used = append(used, r.use(s))
		}
	}
	return used
}

// studies are the summaries that `make studies` writes.
var studies = []string{"c", "rave", "pruning", "expansion", "temperature", "depth-i", "generators", "ablation", "budget"}

func (r *results) get(name string) (finding.Source, error) {
	if i := slices.IndexFunc(r.all, func(s summary.Summary) bool { return s.Name == name }); i >= 0 {
		return r.use(r.all[i]), nil
	}
	remedy := fmt.Sprintf("for a match, `experiments match --summary %s` makes it", r.path(name))
	switch {
	case name == "bench":
		remedy = "`make bench report` makes it"
	case slices.Contains(studies, name):
		remedy = fmt.Sprintf("`make studies` makes it, or `experiments study studies/%s.toml` alone", name)
	}
	if err := r.unreadable[name]; err != nil {
		return finding.Source{}, fmt.Errorf("%w; %s anew", err, remedy)
	}
	return finding.Source{}, fmt.Errorf("%s is missing; %s", r.path(name), remedy)
}

func (r *results) list(names []string) (sources []finding.Source, err error) {
	sources = make([]finding.Source, len(names))
	for i, name := range names {
		if sources[i], err = r.get(name); err != nil {
			return nil, err
		}
	}
	return sources, nil
}
