package engine

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
)

// settingsFormat is the version of a settings file's layout, and that of a file which names none.
const settingsFormat = "1"

// settingsPath returns where a program's settings file would be: beside it, and named after it.
func settingsPath(program string) string {
	if strings.EqualFold(filepath.Ext(program), ".exe") {
		program = program[:len(program)-len(".exe")]
	}
	return program + ".toml"
}

// readOwnSettings sets flags from this program's settings file, since tournament
// clients pass no arguments. It returns the file's path, or "" if there is none.
func readOwnSettings(flags *flag.FlagSet) (path string, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", nil //nolint:nilerr // nothing is beside a program that has no place
	}
	path = settingsPath(program)
	if err = ReadSettings(flags, path); errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return path, err
}

// ReadSettings sets flags from a TOML file whose keys are their names.
func ReadSettings(flags *flag.FlagSet, path string) error {
	entries, err := tomlfile.Read(path, settingsFormat)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := setFlag(flags, entry, filepath.Dir(path)); err != nil {
			return fmt.Errorf("%s:%d: %w", path, entry.Line, err)
		}
	}
	return nil
}

func setFlag(flags *flag.FlagSet, entry tomlfile.Entry, folder string) error {
	target := flags.Lookup(entry.Key)
	switch {
	case entry.Section != "":
		return fmt.Errorf("%s is in the table [%s], and a settings file has no tables", entry.Key, entry.Section)
	case target == nil:
		return fmt.Errorf("unknown key %q%s", entry.Key, param.Suggest(entry.Key, flagNames(flags), "%q"))
	case len(entry.Values) != 1:
		return fmt.Errorf("%s takes one value, not a list", entry.Key)
	}
	value := entry.Values[0]
	// A client may start the engine in any folder.
	if kind, _ := flag.UnquoteUsage(target); (kind == "file" || kind == "folder") && value != "" && !filepath.IsAbs(value) {
		value = filepath.Join(folder, value)
	}
	if err := target.Value.Set(value); err != nil {
		return fmt.Errorf("%s cannot be %q: %w", entry.Key, value, err)
	}
	return nil
}
