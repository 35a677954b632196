package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Archive moves the run in a folder to a new subfolder, earlier-1 or the next
// free number, so that it can be played again. It returns that subfolder, or ""
// if there was no run.
func Archive(dir string) (string, error) {
	if _, err := os.Stat(filepath.Join(dir, FileName)); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	archive := ""
	for n := 1; archive == "" || errors.Is(err, fs.ErrExist); n++ {
		archive = filepath.Join(dir, fmt.Sprintf("earlier-%d", n))
		err = os.Mkdir(archive, 0o777)
	}
	if err != nil {
		return "", err
	}
	// The records go first, since a journal that is left behind can restore them.
	for _, name := range []string{RecordsFolder, FileName} {
		err := os.Rename(filepath.Join(dir, name), filepath.Join(archive, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return archive, nil
}
