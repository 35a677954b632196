package journal

import (
	"bytes"
	"crypto/sha256"
	"os"
	"path/filepath"

	"darkchess/internal/base/output"
	"darkchess/internal/referee/arena"
)

// Outputs returns what every run keeps in its folder.
func Outputs(dir string) []output.File {
	return []output.File{
		{Path: filepath.Join(dir, FileName), Kind: output.Journal},
		{Path: filepath.Join(dir, RecordsFolder), Kind: output.Folder},
		{Path: filepath.Join(dir, output.LockName)},
	}
}

// RecordOutput returns the file of [WriteRecord], which may replace only its equal.
func RecordOutput(folder string, game arena.Game) (output.File, error) {
	var text bytes.Buffer
	err := game.WriteRecord(&text)
	path, digest := recordPath(folder, game.Job.ID), sha256.Sum256(text.Bytes())
	return output.File{Path: path, Loss: func() string {
		if earlier, err := os.ReadFile(path); err == nil && sha256.Sum256(earlier) == digest {
			return ""
		}
		return "holds something other than this game's record"
	}}, err
}
