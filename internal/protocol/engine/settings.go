package engine

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
)

// settingsFormat is the version of a settings file's layout, and that of a file which names none.
const settingsFormat = "1"

// SettingsPath returns where a program's settings file would be: beside it, and named after it.
func SettingsPath(program string) string {
	if strings.EqualFold(filepath.Ext(program), ".exe") {
		program = program[:len(program)-len(".exe")]
	}
	return program + ".toml"
}

// settingsFiles returns this program's settings files, the one that counts first. Beside a link,
// a file may have the link's name or the program's.
func settingsFiles() (paths []string) {
	var seen []os.FileInfo
	places := Places()
	for _, place := range places {
		for _, namesake := range places {
			path := SettingsPath(filepath.Join(filepath.Dir(place), filepath.Base(namesake)))
			info, err := os.Stat(path)
			if errors.Is(err, os.ErrNotExist) || slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			paths, seen = append(paths, path), append(seen, info)
		}
	}
	return paths
}

// readOwnSettings sets flags from this program's settings file, since tournament clients pass
// no arguments. It returns the file's path, or "" if there is none, and the files that yield to it.
func readOwnSettings(flags *flag.FlagSet) (path string, unread []string, err error) {
	paths := settingsFiles()
	if paths == nil {
		return "", nil, nil
	}
	return paths[0], paths[1:], ReadSettings(flags, paths[0])
}

// ReadSettings sets flags from a TOML file whose keys are their names. Warnings go to their output.
func ReadSettings(flags *flag.FlagSet, path string) error {
	entries, err := tomlfile.Read(path, settingsFormat)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if old := entry.Key; len(entry.Values) == 1 {
			if entry.Key, entry.Values[0] = UpgradeParam(old, entry.Values[0]); entry.Key == "" {
				fmt.Fprintf(flags.Output(), "warning: %s:%d: %s is passed over: %s\n", path, entry.Line, old, ExplainRemoved(old))
				continue
			}
		}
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
