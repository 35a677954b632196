// Package atomicfile replaces a file without ever leaving half of one.
package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"

	// From v2.0.2 this needs Go 1.25, and the submission must build under 1.22.
	"github.com/google/renameio/v2/maybe"
)

// Write puts data at path, making its folder if need be. The data is synced before
// it takes an earlier file's place, except on Windows, which has no atomic rename.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot replace %s: it is not a plain file", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, 0o644)
}
