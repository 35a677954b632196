package study

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/results/summary"
)

// The two sections of a study file, which TOML calls tables.
const (
	setSection  = "set"
	varySection = "vary"
)

// A file may call a study after its command.
var commandKinds = map[string]summary.Kind{"ablate": summary.KindAblation, "prng": summary.KindGenerators}

// ReadFile reads a TOML study file, which some flags override. The study is named after the
// file, and its boards are looked for beside it. [New] checks the parameters.
func ReadFile(path string, flags ...tomlfile.Entry) (Spec, error) {
	source, err := runspec.ReadFile(path, "sweep", "ablation", "generators", "sprt", "tune", "ablate", "prng")
	if err != nil {
		return Spec{}, err
	}
	source.Flags = flags
	return Describe(source)
}

// Describe reads a study of the source's kind.
func Describe(source runspec.Source) (Spec, error) {
	s := NewSpec(cmp.Or(commandKinds[source.Kind], summary.Kind(source.Kind)))
	_, file := filepath.Split(source.Path)
	s.Name = strings.TrimSuffix(file, filepath.Ext(file))
	if source.File = upgradeEntries(source.File); slices.ContainsFunc(source.Flags, isVariation) {
		source.File = slices.DeleteFunc(source.File, isVariation)
	}
	err := s.Fill(s.Options(), source, s.apply)
	return s, err
}

// ParameterFlags reads the values of --set, each NAME=VALUE, and of --vary, each NAME=VALUE,VALUE...
func ParameterFlags(set, vary []string) (flags []tomlfile.Entry, err error) {
	for _, assignment := range set {
		name, value, found := strings.Cut(assignment, "=")
		if !found {
			return nil, fmt.Errorf("cannot set %q: want NAME=VALUE, as in rave=off", assignment)
		}
		flags = append(flags, tomlfile.Entry{Section: setSection, Key: strings.TrimSpace(name), Values: []string{strings.TrimSpace(value)}})
	}
	for _, list := range vary {
		name, values, _ := strings.Cut(list, "=")
		e := tomlfile.Entry{Section: varySection, Key: strings.TrimSpace(name)}
		for value := range strings.FieldsFuncSeq(values, func(r rune) bool { return r == ',' || r == '，' }) {
			if value = strings.TrimSpace(value); value != "" {
				e.Values = append(e.Values, value)
			}
		}
		if len(e.Values) == 1 {
			e.Values = strings.Fields(e.Values[0])
		}
		flags = append(flags, e)
	}
	return flags, nil
}

func isVariation(e tomlfile.Entry) bool { return e.Section == varySection }

// apply takes an entry that is no option.
func (s *Spec) apply(e tomlfile.Entry) error {
	for i, value := range e.Values {
		if e.Line > 0 && e.Key == weightsParam && s.isOwn(e.Key) && value != bundledWeights {
			e.Values[i] = s.Beside(value)
		}
	}
	switch {
	case e.Section == "" && e.Line == 0: // a flag for another kind of study among the files
	case e.Section == "":
		return s.unknownKey(e.Key)
	case e.Section == varySection:
		s.Vary = append(s.Vary, Variation{e.Key, e.Values})
	case e.Section != setSection:
		return fmt.Errorf("unknown table %q%s", e.Section, cmp.Or(param.Suggest(e.Section, []string{setSection, varySection}, "[%s]"), ": want [set] or [vary]"))
	case len(e.Values) != 1:
		return fmt.Errorf("%q takes one value, not a list", e.Key)
	default:
		s.Fixed[e.Key] = e.Values[0]
	}
	return nil
}

func (s *Spec) unknownKey(key string) error {
	if _, err := Parameters(s.Game, s.Agent).Lookup(key); err == nil {
		return fmt.Errorf("%s is a parameter of the agent: put it under [%s] or [%s]", key, setSection, varySection)
	}
	if key == setSection || key == varySection {
		return fmt.Errorf("%s is a table: write [%[1]s] on a line of its own, and NAME = VALUE under it", key)
	}
	return runspec.UnknownKey(key, s.Options(), setSection, varySection)
}
