package journal

import (
	"bytes"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/referee/arena"
)

// RecordsFolder holds a run's game records, beside its journal.
const RecordsFolder = "records"

// recordPath escapes the id, which may hold anything, into a file's name.
func recordPath(folder, id string) string {
	return filepath.Join(folder, url.QueryEscape(id)+".txt")
}

// WriteRecord writes a game to a folder. The file is named after the game's id, and is never seen half written.
func WriteRecord(folder string, game arena.Game) error {
	var text bytes.Buffer
	if err := game.WriteRecord(&text); err != nil {
		return err
	}
	return atomicfile.Write(recordPath(folder, game.Job.ID), text.Bytes())
}

// RestoreRecords writes the record of each game that lacks one in a folder,
// as one does if a run is killed between the journal and the record.
func (j *Journal) RestoreRecords(folder string) error {
	for id := range j.index {
		if _, err := os.Stat(recordPath(folder, id)); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		game, err := j.Game(id)
		if err == nil {
			err = WriteRecord(folder, game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
