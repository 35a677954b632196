// Package atomicfile replaces a file without ever leaving half of one.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	// From v2.0.2 this needs Go 1.25, and the submission must build under 1.22.
	"github.com/google/renameio/v2/maybe"
)

// Write puts data at the [Target] of path, making its folder if need be. The data is synced
// before it takes an earlier file's place, except on Windows, which has no atomic rename.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot replace %s: it is not a plain file", path)
	}
	target, err := Target(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(target, data, 0o644)
}

// Target follows every symbolic link in a path, even one to something that does not exist yet.
func Target(path string) (string, error) {
	const mostLinks = 40
	return follow(path, mostLinks)
}

func follow(path string, links int) (string, error) {
	const separator = string(filepath.Separator)
	target, err := filepath.EvalSymlinks(path)
	folder, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), separator))
	if !errors.Is(err, fs.ErrNotExist) || name == "" {
		return target, err
	}
	if folder, err = follow(folder, links); err != nil {
		return "", err
	}
	target = filepath.Join(folder, name)
	link, err := os.Readlink(target)
	switch {
	case err != nil: // it is no link
		return target, nil
	case links == 0:
		return "", errors.New("too many links")
	case !filepath.IsAbs(link):
		link = folder + separator + link // Join would cancel a ".." against a link
	}
	return follow(link, links-1)
}
