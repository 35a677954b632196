package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// LockName is the file in a folder that [Lock] holds.
const LockName = ".lock"

// Lock makes a folder if need be, and keeps a second writer out of it. The system drops the lock when its holder dies.
func Lock(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, LockName))
	locked, err := lock.TryLock()
	for tries := 0; !locked && err == nil && tries < 10; tries++ { // IsLocked holds it for a moment
		time.Sleep(10 * time.Millisecond)
		locked, err = lock.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", folder, err)
	}
	if !locked {
		return nil, fmt.Errorf("another process is writing the run in %s: wait for it, or choose another folder", folder)
	}
	return lock, nil
}

// IsLocked reports whether a process holds a folder's [Lock]. It writes nothing.
func IsLocked(folder string) bool {
	lock := flock.New(filepath.Join(folder, LockName), flock.SetFlag(os.O_RDONLY))
	defer lock.Close() //nolint:errcheck // only read
	free, err := lock.TryRLock()
	return !free && err == nil
}

// MoveAside moves those of some paths within a folder that exist, in their order, to a new
// subfolder: earlier-1 or the next free number. It returns that, or "" if none exists.
func MoveAside(folder string, names ...string) (aside string, err error) {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		for n := 1; aside == "" || errors.Is(err, fs.ErrExist); n++ {
			aside = filepath.Join(folder, fmt.Sprintf("earlier-%d", n))
			err = os.Mkdir(aside, 0o777)
		}
		if err == nil {
			err = os.MkdirAll(filepath.Dir(filepath.Join(aside, name)), 0o777)
		}
		if err == nil {
			err = os.Rename(filepath.Join(folder, name), filepath.Join(aside, name))
		}
		if err != nil {
			return "", err
		}
	}
	return aside, nil
}
