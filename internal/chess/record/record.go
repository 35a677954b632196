// Package record reads and writes boards and games.
//
// One reader takes the course's layouts, boards typed by hand, and the one-line
// form of [cdc.ParsePosition]; the writer keeps to the 2021 server's layout. A
// file stands for the position after its plies. See docs/files.md.
package record

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/textfile"
)

// MaxSize is the largest file that is read, in bytes. Real records reach 4 MB,
// nearly all of it engine log.
const MaxSize = 32 << 20

// Record is a game, or a board, which is a game of no plies. Only Game is
// always set.
type Record struct {
	Game *cdc.Game
	// NamesRules says that the file names the game's draw rules, as the course's do not.
	NamesRules bool
	// Players names the first mover first.
	Players [2]string
	Started time.Time
	// Result is the referee's verdict as free text. Nothing is derived from it.
	Result string
	// Allowance is the clock's setting.
	Allowance time.Duration
	// Elapsed is the time that each ply took. Files keep whole milliseconds.
	Elapsed []time.Duration
}

// ReadFile reads the board or game in a file.
func ReadFile(path string, rules cdc.Rules) (Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return Record{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
		return Record{}, tooLarge(path)
	}
	return Read(path, file, rules)
}

// Read reads a board or a game. Its errors have the form "name:line: cause".
// The game has the rules that the file names, or else the given ones.
// Plies must be legal but may go on past a draw: see [FirstEnding].
func Read(name string, r io.Reader, rules cdc.Rules) (Record, error) {
	data, err := io.ReadAll(io.LimitReader(textfile.Decode(r), MaxSize+1))
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxSize {
		return Record{}, tooLarge(name)
	}
	// NUL leaves no mark. Without it, letters saved as UTF-16 with no byte-order mark are plain text.
	record, err := parse(textfile.WithLF(strings.ReplaceAll(string(data), "\x00", "")), rules)
	if err != nil {
		return Record{}, fmt.Errorf("%s:%w", name, err)
	}
	return record, nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: larger than %d MB, the limit for a board or a record", name, MaxSize>>20)
}

// ErrNoBoard marks a file that holds nothing like a board.
var ErrNoBoard = errors.New("no board")

// LineError is an error that belongs to a line, counted from 1.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("%d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

func errorAt(line int, format string, args ...any) error {
	return &LineError{line, fmt.Errorf(format, args...)}
}

// FirstEnding returns the first ending that a game reached under its rules, and
// the number of plies played by then. A referee with other rules may have let
// the game go on.
func FirstEnding(game *cdc.Game) (cdc.Ending, int) {
	replay := cdc.NewGame(game.PositionAt(0), game.Rules())
	for replay.Ending() == cdc.Unfinished && replay.Len() < game.Len() {
		_ = replay.Play(game.Ply(replay.Len())) // legal, since the game holds it
	}
	return replay.Ending(), replay.Len()
}
