package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/gofrs/flock"

	"darkchess/internal/base/output"
	"darkchess/internal/referee/arena"
)

// ErrOtherPlan marks the refusal of a journal that belongs to another run.
var ErrOtherPlan = errors.New("it holds a run with other settings")

// mostUnsynced is the playing time that a power cut can cost. It spares very short games a wait for the disk.
const mostUnsynced = time.Second

// Journal is a run's journal, open for its only writer. It keeps just the
// place of each game in memory. One goroutine at a time may use it.
type Journal struct {
	Header Header

	path  string
	lock  *flock.Flock
	file  storage
	size  int64
	index map[string]span
	// unsynced is how long the games took that may not be on the disk yet.
	unsynced time.Duration
}

// storage is an *os.File, or in tests a disk that fills up.
type storage interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	Truncate(size int64) error
	Sync() error
}

// Open creates the journal in a run's folder, or resumes the one that is there.
// It refuses a journal of another plan, and one that another process is writing.
func Open(dir string, plan Plan) (*Journal, error) {
	lock, err := output.Lock(dir)
	if err != nil {
		return nil, err
	}
	j := &Journal{path: filepath.Join(dir, FileName), lock: lock, index: map[string]span{}}
	if err = j.load(plan); err == nil {
		err = j.prepare(plan)
	}
	if err != nil {
		_ = j.Close()
		return nil, err
	}
	return j, nil
}

// Inspect tells what [Open] would find, and writes nothing. Its journal knows only its
// header and which games it has.
func Inspect(dir string, plan Plan) (*Journal, error) {
	j := &Journal{Header: newHeader(plan), path: filepath.Join(dir, FileName), index: map[string]span{}}
	return j, j.load(plan)
}

// load indexes the games that are there already.
func (j *Journal) load(plan Plan) error {
	r, err := NewReader(j.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNoHeader) {
		return nil
	}
	if err != nil {
		return err
	}
	defer r.Close()
	plan.Defaults = r.Header.Defaults
	if err := j.checkSame(r.Header.Plan, plan); err != nil {
		return err
	}
	err = r.Results(func(result arena.Result) error {
		j.index[result.Job.ID] = r.last
		return nil
	})
	j.Header, j.size = r.Header, r.last.end
	return err
}

func (j *Journal) checkSame(stored, wanted any) error {
	changes, err := differences(stored, wanted)
	if changes != "" {
		return fmt.Errorf("cannot resume %s, as %w: %s", j.path, ErrOtherPlan, changes)
	}
	return err
}

// prepare cuts off a torn last line, and gives a new journal its header.
func (j *Journal) prepare(plan Plan) error {
	file, err := os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	j.file = file
	if err := file.Truncate(j.size); err != nil || j.size > 0 {
		return err
	}
	j.Header = newHeader(plan)
	if folder, err := os.Open(filepath.Dir(j.path)); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close()) // for the file's name; Windows cannot sync a folder
	}
	return j.appendLine(j.Header, mostUnsynced)
}

// Len returns the number of games.
func (j *Journal) Len() int { return len(j.index) }

// Has reports whether the job with this id has been played.
func (j *Journal) Has(id string) bool {
	_, found := j.index[id]
	return found
}

// Append stores a game. After a failure, such as a full disk, the journal is
// as it was before.
func (j *Journal) Append(game arena.Game) error {
	if err := checkResult(game.Result); err != nil {
		return fmt.Errorf("cannot store game %q: %w", game.Job.ID, err)
	}
	if j.Has(game.Job.ID) {
		return fmt.Errorf("game %q is in the journal already", game.Job.ID)
	}
	start := j.size
	if err := j.appendLine(game, game.Duration); err != nil {
		return err
	}
	j.index[game.Job.ID] = span{start, j.size}
	return nil
}

func (j *Journal) appendLine(value any, cost time.Duration) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	line = append(line, '\n')
	j.unsynced += cost
	if _, err = j.file.WriteAt(line, j.size); err == nil && j.unsynced >= mostUnsynced {
		j.unsynced, err = 0, j.file.Sync()
	}
	if err != nil {
		_ = j.file.Truncate(j.size) // or else the next Open does it
		return fmt.Errorf("cannot write the journal: %w; the games in it are safe, and the same command resumes the run", err)
	}
	j.size += int64(len(line))
	return nil
}

// Result returns a job's stored result. It refuses one that was played as
// another job under the same id.
func (j *Journal) Result(job arena.Job) (arena.Result, error) {
	line, err := j.read(job.ID)
	if err != nil {
		return arena.Result{}, err
	}
	result, err := decodeResult(line)
	if err == nil && !reflect.DeepEqual(result.Job, job) {
		err = j.checkSame(result.Job, job)
	}
	return result, err
}

// Game returns a stored game with its plies.
func (j *Journal) Game(id string) (arena.Game, error) {
	line, err := j.read(id)
	if err != nil {
		return arena.Game{}, err
	}
	return decodeGame(line)
}

func (j *Journal) read(id string) ([]byte, error) {
	place, found := j.index[id]
	if !found {
		return nil, fmt.Errorf("game %q is not in %s", id, j.path)
	}
	line := make([]byte, place.end-place.start)
	_, err := j.file.ReadAt(line, place.start)
	return line, err
}

// Close flushes the journal to the disk and lets another writer have it.
func (j *Journal) Close() error {
	var err error
	if j.file != nil {
		err = errors.Join(j.file.Sync(), j.file.Close())
		j.file = nil
	}
	if j.lock != nil {
		err = errors.Join(err, j.lock.Unlock())
	}
	return err
}
