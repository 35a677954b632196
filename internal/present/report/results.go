package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/results/summary"
)

// results is a folder of summaries, each named after its file.
type results struct {
	Options
	all []summary.Summary
	// unreadable holds the errors of the other JSON files, which are fatal only
	// if the prose asks for those.
	unreadable map[string]error
	isUsed     map[string]bool
	standard   standard
}

func readResults(o Options) (*results, error) {
	o.Preset = cmp.Or(o.Preset, player.DefaultPreset)
	if err := CheckPreset(o.Preset); err != nil {
		return nil, err
	}
	if o.Remade < 0 || o.Remade > 0 && o.Preset == classic {
		return nil, fmt.Errorf("--remade cannot be %v: it is the time that the default agent's learned files took, and classic has none", o.Remade)
	}
	entries, err := os.ReadDir(o.Results)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r := &results{Options: o, unreadable: map[string]error{}, isUsed: map[string]bool{}}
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
	r.standard = standard{authored: o.Author != "", build: o.AgentBuild}
	if match, found := r.find(MatchName); found && o.Author == "" {
		r.standard.build = match.Setup.AgentBuild
	}
	return r, nil
}

func (r *results) path(name string) string { return filepath.Join(r.Results, name+".json") }

// fileOf returns the name of the file that the text means: in classic's report, "c" is classic-c, if there is one.
func (r *results) fileOf(name string) string {
	if own := r.Preset + "-" + name; r.unreadable[own] != nil || r.index(own) >= 0 {
		return own
	}
	return name
}

func (r *results) index(file string) int {
	return slices.IndexFunc(r.all, func(s summary.Summary) bool { return s.Name == file })
}

// isOfPreset is also true of an engine whose preset is not known.
func (r *results) isOfPreset(s summary.Summary) bool {
	return cmp.Or(s.Setup.Preset, r.Preset) == r.Preset
}

// find passes over the match, or one of the report's studies, if another preset played it.
func (r *results) find(name string) (summary.Summary, bool) {
	i := r.index(r.fileOf(name))
	if i < 0 || !r.isOfPreset(r.all[i]) && (name == MatchName || Rank(name) < len(studies)) {
		return summary.Summary{}, false
	}
	return r.all[i], true
}

// has is also true of a damaged file, which reading it then reports.
func (r *results) has(name string) bool {
	_, found := r.find(name)
	return found || r.unreadable[r.fileOf(name)] != nil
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

func (r *results) get(name string) (finding.Source, error) {
	if s, found := r.find(name); found {
		return r.use(s), nil
	}
	file, variable, target := r.fileOf(name), "", "studies"
	if r.Preset != player.DefaultPreset {
		variable, target = " PRESET="+r.Preset, r.Preset+"-studies"
	}
	remedy := fmt.Sprintf("for a match, `experiments match --summary %s` makes it", r.path(name))
	switch {
	case name == MatchName:
		remedy = "`make bench report" + variable + "` makes it"
	case Rank(name) < len(studies):
		remedy = fmt.Sprintf("`make %s` makes it, or `experiments study %s/%s.toml` alone", target, StudyFolder(r.Preset), name)
	}
	if err := r.unreadable[file]; err != nil {
		return finding.Source{}, fmt.Errorf("%w; %s anew", err, remedy)
	}
	if i := r.index(file); i >= 0 {
		return finding.Source{}, fmt.Errorf("%s was played by the preset %s, and this report is of %s; %s anew", r.path(file), r.all[i].Setup.Preset, r.Preset, remedy)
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
