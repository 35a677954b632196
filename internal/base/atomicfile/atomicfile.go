// Package atomicfile replaces a file without ever leaving half of one.
package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
)

// Write puts data at path, making its folder if need be. If it fails, an
// earlier file stays as it was.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot replace %s: it is not a plain file", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial := path + ".partial"
	err := os.WriteFile(partial, data, 0o644)
	if err == nil {
		return os.Rename(partial, path)
	}
	_ = os.Remove(partial) // the write's error is the one to report
	return err
}
