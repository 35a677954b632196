package study

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
	"darkchess/internal/results/summary"
)

// The two sections of a study file, which TOML calls tables.
const (
	setSection  = "set"
	varySection = "vary"
)

// kinds maps what a file may call a study, its command's name included, to its kind.
var kinds = map[string]summary.Kind{
	"sweep": summary.KindSweep, "sprt": summary.KindSPRT, "tune": summary.KindTune,
	"ablation": summary.KindAblation, "ablate": summary.KindAblation,
	"generators": summary.KindGenerators, "prng": summary.KindGenerators,
}

// ReadFile reads a TOML study file. The study is named after the file, and its
// boards are looked for beside it. [New] checks the parameters.
func ReadFile(path string) (Spec, error) {
	entries, err := tomlfile.Read(path, format)
	if err != nil {
		return Spec{}, err
	}
	const wanted = "want sweep, ablation, generators, sprt or tune"
	at := slices.IndexFunc(entries, func(e tomlfile.Entry) bool { return e.Section == "" && e.Key == "kind" })
	if at < 0 {
		return Spec{}, fmt.Errorf("%s: no kind is given: begin with a line such as kind = \"sweep\" (%s)", path, wanted)
	}
	name := strings.Join(entries[at].Values, ",")
	kind, known := kinds[name]
	if !known {
		return Spec{}, fmt.Errorf("%s:%d: kind cannot be %q: %s", path, entries[at].Line, name, wanted)
	}
	s := NewSpec(kind)
	s.file, s.Name = path, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	for _, e := range upgradeEntries(slices.Delete(entries, at, at+1)) {
		key := strings.TrimPrefix(e.Section+"."+e.Key, ".")
		s.lines[key] = e.Line
		if err := s.apply(e); err != nil {
			return Spec{}, s.blame(key, err)
		}
	}
	return s, nil
}

// format is the version of the files' layout, and that of a file which names none.
const format = "1"

func isParameter(name string) bool {
	_, err := new(player.Settings).Params().Lookup(name)
	return err == nil
}

// beside looks for a file that the study names beside the study's own.
func (s *Spec) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.file), path)
}

func (s *Spec) apply(e tomlfile.Entry) error {
	for i, value := range e.Values {
		if e.Key == weightsParam && s.isOwn(e.Key) && value != bundledWeights {
			e.Values[i] = s.beside(value)
		}
	}
	options := s.Options()
	at := slices.IndexFunc(options, func(o Option) bool { return o.Name == e.Key })
	switch {
	case e.Section != "" && e.Section != setSection && e.Section != varySection:
		return fmt.Errorf("unknown table %q%s", e.Section, cmp.Or(param.Suggest(e.Section, []string{setSection, varySection}, "[%s]"), ": want [set] or [vary]"))
	case e.Section == varySection:
		s.Vary = append(s.Vary, Variation{e.Key, e.Values})
	case e.Section == "" && e.Key == "boards":
		for _, path := range e.Values {
			s.Boards = append(s.Boards, s.beside(path))
		}
	case e.Section == "" && at < 0:
		return s.unknownKey(e.Key)
	case len(e.Values) != 1:
		return fmt.Errorf("%q takes one value, not a list", e.Key)
	case e.Section == setSection:
		s.Fixed[e.Key] = e.Values[0]
	default:
		return options[at].set(e.Values[0])
	}
	return nil
}

func (s *Spec) unknownKey(key string) error {
	if isParameter(key) || key == weightsParam || s.isPlaceholder(key) {
		return fmt.Errorf("%s is a parameter of the agent: put it under [%s] or [%s]", key, setSection, varySection)
	}
	names := []string{"boards", setSection, varySection}
	if slices.Contains(names, key) {
		return fmt.Errorf("%s is a table: write [%[1]s] on a line of its own, and NAME = VALUE under it", key)
	}
	for _, option := range s.Options() {
		names = append(names, option.Name)
	}
	return fmt.Errorf("unknown key %q for kind %q%s", key, s.Kind, cmp.Or(param.Suggest(key, names, "%q"), ": want one of "+strings.Join(names, ", ")))
}
