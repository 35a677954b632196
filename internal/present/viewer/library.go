package viewer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/outcome"
	"darkchess/internal/experiment/study"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

// library reads the runs folder, and nothing outside it, not even through a link.
// It remembers how far it has read each journal, so a growing one costs little.
type library struct {
	folder string
	mutex  sync.Mutex
	runs   map[string]*run
}

// run is a journal as far as it has been read. Its games only grow.
type run struct {
	file   fs.FileInfo
	header journal.Header
	games  []arena.Result
	// places says where each game's line begins.
	places []journal.Place
	// sheet computes the command's tables, once for each number of games.
	sheet func() (sheet.Sheet, error)
	next  journal.Place
	// problem is why reading stopped early, if it did.
	problem error
}

func newLibrary(folder string) *library { return &library{folder: folder, runs: map[string]*run{}} }

func (l *library) open(name string) (*os.File, fs.FileInfo, error) {
	root, err := os.OpenRoot(l.folder)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	// Opening a pipe would wait for ever.
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, nil, missing(fmt.Sprintf("the runs folder has no file %q", name))
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// find returns the paths of the files with a suffix in a folder, and if deep in all folders below it.
func (l *library) find(folder, suffix string, deep bool) (found []string, err error) {
	root, err := os.OpenRoot(l.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	var search func(folder string)
	search = func(folder string) {
		entries, _ := fs.ReadDir(root.FS(), folder) // one unreadable folder should not hide the others
		isRun := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == journal.FileName })
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if !entry.IsDir() && strings.HasSuffix(name, suffix) {
				found = append(found, name)
			} else if entry.IsDir() && deep && (!isRun || entry.Name() != journal.RecordsFolder) {
				search(name)
			}
		}
	}
	search(folder)
	return found, nil
}

// isBeingPlayed reports whether a process is writing a run.
func (l *library) isBeingPlayed(name string) bool {
	lock, _, err := l.open(path.Join(name, output.LockName)) // which refuses what lies outside
	if err != nil {
		return false
	}
	defer lock.Close() //nolint:errcheck // only read
	return output.IsLocked(filepath.Join(l.folder, name))
}

func (l *library) reader(name string) (*journal.Reader, fs.FileInfo, error) {
	file, info, err := l.open(path.Join(name, journal.FileName))
	if err != nil {
		return nil, nil, err
	}
	reader, err := journal.ReadFrom(file)
	return reader, info, err
}

// read brings a run up to date, and returns a copy that later reading leaves alone.
func (l *library) read(name string) (run, error) {
	reader, info, err := l.reader(name)
	if err != nil {
		return run{}, err
	}
	defer reader.Close()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	r := l.runs[path.Clean(name)]
	if r == nil || r.problem != nil || !os.SameFile(r.file, info) || info.Size() < r.file.Size() || !r.header.Created.Equal(reader.Header.Created) {
		r = &run{header: reader.Header, next: reader.After()}
		l.runs[path.Clean(name)] = r
	}
	if r.file, r.problem = info, reader.SkipTo(r.next, r.games); r.problem == nil {
		r.problem = reader.Results(func(result arena.Result) error {
			r.games, r.places = append(r.games, result), append(r.places, reader.Before())
			r.next, r.sheet = reader.After(), nil
			return nil
		})
	}
	if r.sheet == nil {
		header, games := r.header, r.games
		r.sheet = sync.OnceValues(func() (sheet.Sheet, error) { return outcome.Of(header, slices.Clone(games)) })
	}
	return *r, nil
}

// sheetOf returns a run's tables. The generators' speeds are no games, so they
// come from the summary that the command left beside the journal.
func (l *library) sheetOf(name string, r run) (sheet.Sheet, error) {
	tables, err := r.sheet()
	if err != nil || tables.Unfinished || r.header.Command != string(summary.KindGenerators) {
		return tables, err
	}
	files, err := l.find(name, ".json", false)
	for _, file := range files {
		if written, found := l.summarySince(file, r.file.ModTime()); found && written.Generators != nil {
			tables.Tables = study.Sheet(written).Tables
		}
	}
	return tables, err
}

// summarySince passes over other files, and an earlier run's summary.
func (l *library) summarySince(name string, since time.Time) (_ summary.Summary, found bool) {
	file, info, err := l.open(name)
	if err != nil {
		return summary.Summary{}, false
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(file, maxUpload))
	if err != nil || info.ModTime().Before(since) {
		return summary.Summary{}, false
	}
	written, err := summary.Parse(name, string(text))
	return written, err == nil
}

var errFound = errors.New("found")

// game reads one game with its plies.
func (l *library) game(name, id string) (found arena.Game, err error) {
	r, err := l.read(name)
	if err != nil {
		return found, err
	}
	for i, listed := range r.games {
		if listed.Job.ID != id {
			continue
		}
		reader, _, err := l.reader(name)
		if err != nil {
			return found, err
		}
		defer reader.Close()
		if err = reader.SkipTo(r.places[i], nil); err == nil {
			err = reader.Games(func(game arena.Game) error {
				found = game
				return errFound
			})
		}
		if errors.Is(err, errFound) && found.Job.ID == id {
			return found, nil
		}
	}
	return found, missing(fmt.Sprintf("the run %q has no game %q", name, id))
}
