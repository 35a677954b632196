package journal

import (
	"os"
	"path/filepath"
	"strings"

	"darkchess/internal/base/output"
)

// Archive moves the run in a folder, with its summaries and plots, to a new subfolder, so that
// it can be played again. It returns that subfolder, or "" if there was no run.
func Archive(dir string) (string, error) {
	if !exists(filepath.Join(dir, FileName)) && !exists(filepath.Join(dir, RecordsFolder)) {
		return "", nil
	}
	lock, err := output.Lock(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && isResult(filepath.Join(dir, name)) {
			names = append(names, name)
		}
	}
	// The journal goes last, since one that is left behind can restore the rest.
	return output.MoveAside(dir, append(names, RecordsFolder, FileName)...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isResult is true of a summary, a plot, and the speeds that a study has measured.
func isResult(path string) bool {
	kind, _ := output.KindOf(path) // what cannot be read stays
	return kind.IsResult() || strings.HasPrefix(filepath.Base(path), "speed-") && filepath.Ext(path) == ".json"
}
