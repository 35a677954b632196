package runspec

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
)

// format is the version of the files' layout, and that of a file which names none.
const format = "1"

// Source is what a user has said of a run: the entries of a file, and flags, which are entries with no line.
type Source struct {
	// Path is empty if there is no file.
	Path, Kind  string
	File, Flags []tomlfile.Entry
}

// ReadFile reads a TOML file, whose kind must be one of some.
func ReadFile(path string, kinds ...string) (Source, error) {
	entries, err := tomlfile.Read(path, format)
	if err != nil {
		return Source{}, err
	}
	wanted := "want " + strings.Join(kinds, " or ")
	at := slices.IndexFunc(entries, func(e tomlfile.Entry) bool { return keyOf(e) == "kind" })
	if at < 0 {
		return Source{}, fmt.Errorf("%s: no kind is given: begin with a line such as kind = %q (%s)", path, kinds[0], wanted)
	}
	kind := strings.Join(entries[at].Values, ",")
	if !slices.Contains(kinds, kind) {
		return Source{}, fmt.Errorf("%s:%d: kind cannot be %q for this command: %s", path, entries[at].Line, kind, wanted)
	}
	return Source{Path: path, Kind: kind, File: slices.Delete(entries, at, at+1)}, nil
}

func keyOf(e tomlfile.Entry) string { return strings.TrimPrefix(e.Section+"."+e.Key, ".") }

// Fill sets the options, which are bound to the run and to whatever holds it, from a file and then from flags.
// Last it hands the entries that are no options to other, which may be nil if there can be none.
func (r *Run) Fill(options []Option, from Source, other func(tomlfile.Entry) error) error {
	r.file, r.lines = from.Path, map[string]int{}
	if other == nil {
		other = func(e tomlfile.Entry) error { return UnknownKey(keyOf(e), options) }
	}
	byName := map[string]Option{}
	for _, o := range options {
		byName[o.Name] = o
	}
	var rest []tomlfile.Entry
	for _, e := range slices.Concat(from.File, from.Flags) {
		o, found := byName[keyOf(e)]
		switch {
		case !found:
			rest = append(rest, e)
		case e.Line == 0 || !slices.ContainsFunc(from.Flags, func(flag tomlfile.Entry) bool { return byName[keyOf(flag)].overrides(o) }):
			r.lines[o.Name] = e.Line
			if err := r.set(o, e, options); err != nil {
				return r.blameEntry(e, err)
			}
		}
	}
	for _, e := range rest {
		r.lines[keyOf(e)] = e.Line
		if err := other(e); err != nil {
			return r.blameEntry(e, err)
		}
	}
	return nil
}

func (r *Run) set(o Option, e tomlfile.Entry, options []Option) error {
	if at := slices.IndexFunc(options, func(other Option) bool { return r.Given(other.Name) && o.conflictsWith(other) }); at >= 0 {
		return fmt.Errorf("give either %s or %s, not both", options[at].Name, o.Name)
	}
	if !o.IsList && len(e.Values) != 1 {
		return fmt.Errorf("%q takes one value, not a list", e.Key)
	}
	for _, value := range e.Values {
		if o.isPath && e.Line > 0 {
			value = r.Beside(value)
		}
		if err := o.set(o.plain(value)); err != nil {
			return err
		}
	}
	return nil
}

// UnknownKey is the error for a key that is none of the options, nor of some further names.
func UnknownKey(key string, options []Option, names ...string) error {
	for _, o := range options {
		names = append(names, o.Name)
	}
	return fmt.Errorf("unknown key %q%s", key, cmp.Or(param.Suggest(key, names, "%q"), ": want one of "+strings.Join(names, ", ")))
}

// Beside looks for a file that the run's file names beside that.
func (r *Run) Beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(r.file), path)
}

// Files returns the run's file, or nothing if it came from flags alone.
func (r Run) Files() []string {
	if r.file == "" {
		return nil
	}
	return []string{r.file}
}

// Given reports whether the user has set a key, such as "games" or "set.c".
func (r *Run) Given(key string) bool {
	_, given := r.lines[key]
	return given
}

// InFile reports whether a key has its value from the file.
func (r *Run) InFile(key string) bool { return r.lines[key] > 0 }

// Blame puts before an error the place where a key was written, if the run has a file.
func (r *Run) Blame(key string, err error) error {
	switch {
	case err == nil || r.file == "":
		return err
	case r.InFile(key):
		return fmt.Errorf("%s:%d: %w", r.file, r.lines[key], err)
	}
	return fmt.Errorf("%s: %w", r.file, err)
}

func (r *Run) blameEntry(e tomlfile.Entry, err error) error {
	if e.Line == 0 {
		return err
	}
	return r.Blame(keyOf(e), err)
}
