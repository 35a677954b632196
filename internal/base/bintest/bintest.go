// Package bintest builds the project's programs for the tests that run them.
package bintest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Folder returns a folder with the programs that `make` builds. The tests of
// every package share it, so a test must not write there.
func Folder(t testing.TB) string {
	t.Helper()
	folder, err := built()
	if err != nil {
		t.Fatal("building the programs:", err)
	}
	return folder
}

// Program returns the path of one of the programs in [Folder].
func Program(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Folder(t), name)
}

// packageFolder is read before a test can change the working folder.
var packageFolder, _ = os.Getwd()

// built keeps the programs in the checkout, since Go then links only those that are out of date.
var built = sync.OnceValues(func() (string, error) {
	root, err := exec.Command("go", "list", "-C", packageFolder, "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", err
	}
	checkout := strings.TrimSpace(string(root))
	folder := filepath.Join(checkout, "bin", ".test")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(folder, ".lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // the process's end unlocks it too

	// With the flags of `make`, Go reuses the packages that it compiled there.
	build := exec.Command("go", "build", "-C", checkout, "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", folder,
		"./agent", "./baseline", "./experiments", "./games/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if said, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, said)
	}
	return folder, nil
})
