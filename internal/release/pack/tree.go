// Package pack gathers files, the go command's output and licences into archives,
// for the submission and the release. The same files give the same bytes.
package pack

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"darkchess/internal/base/atomicfile"
)

// Tree holds the contents of files under their slash-separated paths.
type Tree map[string][]byte

// CopyIn adds the named files of a folder on disk under prefix.
func (t Tree) CopyIn(prefix, folder string, names []string) error {
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		t[path.Join(prefix, filepath.ToSlash(name))] = data
	}
	return nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// CopyLicences adds a module's licence files under prefix.
func (t Tree) CopyLicences(prefix string, owner Module) error {
	entries, err := os.ReadDir(owner.Dir)
	if err != nil {
		return fmt.Errorf("find the licence of %s: %w", owner.Path, err)
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if names == nil {
		return fmt.Errorf("%s has no licence file to pass on with its code", owner.Path)
	}
	return t.CopyIn(prefix, owner.Dir, names)
}

// Graft adds another tree under prefix.
func (t Tree) Graft(prefix string, branch Tree) {
	for name, data := range branch {
		t[path.Join(prefix, name)] = data
	}
}

func (t Tree) names() []string { return slices.Sorted(maps.Keys(t)) }

// Largest returns the path of the largest file.
func (t Tree) Largest() string {
	return slices.MaxFunc(t.names(), func(a, b string) int { return cmp.Compare(len(t[a]), len(t[b])) })
}

// Unpack writes the files into a folder on disk.
func (t Tree) Unpack(folder string) error {
	for name, data := range t {
		if err := atomicfile.Write(filepath.Join(folder, filepath.FromSlash(name)), data); err != nil {
			return err
		}
	}
	return nil
}
