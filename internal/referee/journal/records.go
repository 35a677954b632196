package journal

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/printable"
	"darkchess/internal/chess/record"
	"darkchess/internal/referee/arena"
)

// RecordsFolder holds a run's game records, beside its journal.
const RecordsFolder = "records"

// recordPath escapes the id, which may hold anything, into a file's name.
func recordPath(folder, id string) string {
	return filepath.Join(folder, url.QueryEscape(id)+".txt")
}

// RecordOf returns a game's record.
func RecordOf(game arena.Game) (record.Record, error) {
	replayed, err := game.Replay()
	job := game.Job
	r := record.Record{
		Game:      replayed,
		Players:   [2]string{job.Players[job.First].Engine, job.Players[job.First.Other()].Engine},
		Started:   game.Started,
		Result:    verdict(game.Result),
		Allowance: cmp.Or(job.Limits.Clock, job.Limits.Ply, arena.DefaultPlyLimit),
	}
	for _, ply := range game.Plies {
		r.Elapsed = append(r.Elapsed, ply.Elapsed)
	}
	return r, err
}

// WriteRecord writes a game to a folder; dark chess has the course's layout. The file is
// named after the game's id, and is never seen half written.
func WriteRecord(folder string, game arena.Game) error {
	write := writeChessRecord
	if game.Job.SideGame() != nil {
		write = writeSideRecord
	}
	var text bytes.Buffer
	if err := write(&text, game); err != nil {
		return err
	}
	return atomicfile.Write(recordPath(folder, game.Job.ID), text.Bytes())
}

func writeChessRecord(text *bytes.Buffer, game arena.Game) error {
	r, err := RecordOf(game)
	if err != nil {
		return err
	}
	return record.Write(text, r)
}

func writeSideRecord(text *bytes.Buffer, game arena.Game) error {
	state, err := game.ReplaySideGame()
	if err != nil {
		return err
	}
	job, colors := game.Job, game.Job.SideGame().Colors
	result := "draw"
	if game.Winner != arena.Nobody {
		result = colors[game.Winner^game.Red] + " wins"
	}
	if result += " (" + game.Ending + ")"; game.Forfeit != nil {
		result += ": " + printable.Text(game.Forfeit.Error())
	}
	fmt.Fprintf(text, "game: %s\n", job.Rules)
	for color, side := range []arena.Side{game.Red, game.Red.Other()} {
		fmt.Fprintf(text, "%s: %s\n", colors[color], printable.Text(job.Players[side].Engine))
	}
	fmt.Fprintf(text, "start: %s\nresult: %s\n\n", job.Board.Start, result)
	for i, ply := range game.Plies {
		fmt.Fprintf(text, "%3d. %-5s %-8s %.3f s\n", i+1, colors[job.MoverOf(i)^game.Red], ply.Move, ply.Elapsed.Seconds())
	}
	text.WriteString("\n" + state.Diagram())
	return nil
}

func verdict(r arena.Result) string {
	outcome, reason := "draw", r.Ending
	if r.Winner != arena.Nobody {
		outcome = r.ColorOf(r.Winner).String() + " wins"
	}
	if r.Forfeit != nil {
		reason += ", " + string(r.Forfeit.Cause)
	}
	return fmt.Sprintf("%s (%s), red %.3f, black %.3f", outcome, reason, r.Scores[r.Red], r.Scores[r.Red.Other()])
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
