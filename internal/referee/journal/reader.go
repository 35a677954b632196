package journal

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"slices"

	"darkchess/internal/base/output"
	"darkchess/internal/referee/arena"
)

// FileName is the journal's name in a run's folder.
const FileName = output.JournalName

// maxLine is far more than the longest game takes.
const maxLine = 64 << 20

// headerStart is how every journal begins.
const headerStart = `{"format":`

var errNoHeader = errors.New("the journal is empty")

// Reader reads a journal once, from start to end, one game at a time. It needs
// no lock, so a run can be read while it is played. A torn last line is ignored.
type Reader struct {
	Header Header

	file    *os.File
	scanner *bufio.Scanner
	line    int
	// last is where the line last read lies.
	last span
	// torn is what follows the last whole line.
	torn []byte
	// seen holds the ids of the games that have been read.
	seen map[string]bool
}

type span struct{ start, end int64 }

// NewReader opens a journal, given its file or its run's folder.
func NewReader(path string) (*Reader, error) {
	path = fileOf(path)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := ReadFrom(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func fileOf(run string) string {
	if info, err := os.Stat(run); err == nil && info.IsDir() {
		return filepath.Join(run, FileName)
	}
	return run
}

// ReadFrom is [NewReader] for a file that is open. The reader takes it over.
func ReadFrom(file *os.File) (*Reader, error) {
	r := &Reader{file: file}
	r.startScanning()
	if err := r.readHeader(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Reader) startScanning() {
	r.seen = map[string]bool{}
	r.scanner = bufio.NewScanner(r.file)
	r.scanner.Buffer(make([]byte, 256<<10), maxLine)
	r.scanner.Split(r.wholeLines)
}

// Place is a point between two lines of a journal.
type Place struct {
	offset int64
	line   int
}

// Before returns the place before the line last read.
func (r *Reader) Before() Place { return Place{r.last.start, r.line - 1} }

// After returns the place after the line last read.
func (r *Reader) After() Place { return Place{r.last.end, r.line} }

// SkipTo goes on from a place that an earlier reader of the same file gave.
// None of the games that that reader has passed may come again.
func (r *Reader) SkipTo(p Place, passed []arena.Result) error {
	r.line, r.last = p.line, span{p.offset, p.offset}
	r.startScanning()
	for i := range passed {
		r.seen[passed[i].Job.ID] = true
	}
	_, err := r.file.Seek(p.offset, io.SeekStart)
	return err
}

// Close closes the file.
func (r *Reader) Close() { _ = r.file.Close() }

// StopOn makes reading fail once ctx is done.
func (r *Reader) StopOn(ctx context.Context) { context.AfterFunc(ctx, r.Close) }

func (r *Reader) wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 {
		if atEOF {
			r.torn = data
		}
		return 0, nil, nil
	}
	r.line++
	r.last = span{r.last.end, r.last.end + int64(end)}
	return end, data[:end], nil
}

func (r *Reader) readHeader() error {
	errOther := errors.New("this is not a journal: its first line is no header")
	if !r.scanner.Scan() {
		if err := r.scanner.Err(); err != nil {
			return err
		}
		if n := min(len(r.torn), len(headerStart)); string(r.torn[:n]) != headerStart[:n] {
			return errOther
		}
		return errNoHeader
	}
	// A later format may have changed the other fields' types, so it is told first.
	err := json.Unmarshal(r.scanner.Bytes(), &r.Header)
	if r.Header.Format > Format {
		return fmt.Errorf("the journal has format %d, and this program reads only format %d", r.Header.Format, Format)
	}
	if err != nil || r.Header.Format != Format {
		return errOther
	}
	return nil
}

// Results calls visit with each game's result. It skips the plies unparsed,
// which makes it many times faster than [Reader.Games].
func (r *Reader) Results(visit func(arena.Result) error) error {
	return r.each(func(line []byte) (arena.Game, error) {
		result, err := decodeResult(line)
		return arena.Game{Result: result}, err
	}, func(game arena.Game) error { return visit(game.Result) })
}

// Games calls visit with each game.
func (r *Reader) Games(visit func(arena.Game) error) error {
	return r.each(decodeGame, visit)
}

func (r *Reader) each(decode func([]byte) (arena.Game, error), visit func(arena.Game) error) error {
	for r.scanner.Scan() {
		if len(bytes.TrimSpace(r.scanner.Bytes())) == 0 {
			continue
		}
		game, err := decode(r.scanner.Bytes())
		if err != nil {
			return fmt.Errorf("%s:%d: the line is damaged (%w); delete it to have its game played again", r.file.Name(), r.line, err)
		}
		if r.seen[game.Job.ID] {
			return fmt.Errorf("%s:%d: game %q is there twice; delete one of its lines", r.file.Name(), r.line, game.Job.ID)
		}
		r.seen[game.Job.ID] = true
		if err := visit(game); err != nil {
			return err
		}
	}
	if err := r.scanner.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", r.file.Name(), r.line+1, err)
	}
	return nil
}

func decodeGame(line []byte) (arena.Game, error) {
	var game arena.Game
	if err := json.Unmarshal(line, &game); err != nil {
		return game, err
	}
	return game, checkResult(game.Result)
}

// decodeResult may overwrite line.
func decodeResult(line []byte) (arena.Result, error) {
	digest := digestMoves(line)
	// The marker cannot lie inside a string, where its quotes would be escaped.
	if plies := bytes.Index(line, []byte(`],"plies":[`)); plies >= 0 && bytes.HasSuffix(line, []byte("]}\n")) {
		line = append(line[:plies], "]}"...)
	}
	game, err := decodeGame(line)
	game.MovesDigest = digest
	return game.Result, err
}

// digestMoves finds the moves in a line without parsing it.
func digestMoves(line []byte) uint64 {
	digest := fnv.New64a()
	for _, ply := range bytes.Split(line, []byte(`"move":"`))[1:] {
		digest.Write(ply[:bytes.IndexByte(ply, '"')+1])
	}
	return digest.Sum64()
}

// checkResult guards the fields that readers use as keys and indexes.
func checkResult(r arena.Result) error {
	isSide := func(s arena.Side) bool { return s == arena.A || s == arena.B }
	if r.Job.ID == "" || !isSide(r.Job.First) || !isSide(r.Red) || !isSide(r.Winner) && r.Winner != arena.Nobody ||
		r.Forfeit != nil && !isSide(r.Forfeit.Side) || slices.ContainsFunc(r.Pardons, func(p arena.Pardon) bool { return !isSide(p.Fault.Side) }) {
		return errors.New("it holds no game")
	}
	return nil
}
