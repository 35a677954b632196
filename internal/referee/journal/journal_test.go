package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/chess/deal"
	"darkchess/internal/referee/arena"
)

var plan = Plan{
	Command: "match", Seed: 1<<64 - 1, Settings: json.RawMessage(`{"time_ns":100000000}`),
	Engines: arena.Engines{{Name: "agent", Checksum: "aaaa"}},
}

var samePosition = cmp.Comparer(func(a, b arena.Board) bool { return a == b })

func newGame(id string) arena.Game {
	position := deal.Random(1)
	return arena.Game{
		Result: arena.Result{
			Job:    arena.Job{ID: id, Rules: "hw2", Board: arena.Board{Name: "deal", Position: position}},
			Winner: arena.B, Scores: [2]float64{0, 1.25},
		},
		Plies: []arena.Ply{{Move: position.AppendMoves(nil)[0].String(), Elapsed: 5e6, Figures: map[string]float64{"value": -0.5}}},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want one with %q", err, text)
	}
}

// add opens the journal in a folder, appends games, and returns its bytes.
func add(t *testing.T, dir string, games ...arena.Game) []byte {
	t.Helper()
	j, err := Open(dir, plan)
	check(t, err)
	for _, game := range games {
		check(t, j.Append(game))
	}
	check(t, j.Close())
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	check(t, err)
	return data
}

func newReader(t *testing.T, dir string) *Reader {
	t.Helper()
	r, err := NewReader(dir)
	check(t, err)
	t.Cleanup(r.Close)
	return r
}

func wantIDs(t *testing.T, dir string, want ...string) {
	t.Helper()
	var ids []string
	check(t, newReader(t, dir).Games(func(game arena.Game) error {
		ids = append(ids, game.Job.ID)
		return nil
	}))
	if !slices.Equal(ids, want) {
		t.Errorf("the journal holds %q, want %q", ids, want)
	}
}

func TestResultsTellGamesApartByTheirMovesAlone(t *testing.T) {
	dir, slower, other := t.TempDir(), newGame("slower"), newGame("other")
	slower.Plies[0].Elapsed *= 2
	other.Plies[0].Move = deal.Random(1).AppendMoves(nil)[1].String()
	add(t, dir, newGame("first"), slower, other)
	got, err := newReader(t, dir).AllResults()
	check(t, err)
	if got[0].MovesDigest != got[1].MovesDigest || got[0].MovesDigest == got[2].MovesDigest {
		t.Errorf("digests %x, %x and %x: want only the last to differ", got[0].MovesDigest, got[1].MovesDigest, got[2].MovesDigest)
	}
}

func TestResumeReturnsWhatWasStored(t *testing.T) {
	dir := t.TempDir()
	// This id holds the text at which the fast reader cuts a line.
	game := newGame(`],"plies":[`)
	add(t, dir, newGame("first"), game)
	j, err := Open(dir, plan)
	check(t, err)
	defer func() { check(t, j.Close()) }()

	whole, err := j.Game(game.Job.ID)
	check(t, err)
	result, err := j.Result(game.Job)
	check(t, err)
	result.MovesDigest = 0 // it is not stored
	if diff := cmp.Diff(game, whole, samePosition) + cmp.Diff(game.Result, result, samePosition); diff != "" {
		t.Error(diff)
	}
	if h := j.Header; h.Seed != plan.Seed || h.Format != Format || h.Machine.Cores == 0 || j.Len() != 2 {
		t.Errorf("header %+v with %d games", h, j.Len())
	}
	wantError(t, j.Append(game), "already")
	game.Job.Seed++
	_, err = j.Result(game.Job)
	wantError(t, err, `seed was "0" and is now "1"`)
}

func TestOtherSettingsAreRefusedWithTheReason(t *testing.T) {
	dir := t.TempDir()
	before := add(t, dir, newGame("a"))
	other := plan
	other.Settings = json.RawMessage(`{"time_ns":50000000}`)
	other.Engines = arena.Engines{{Name: "agent", Checksum: "bbbb"}}
	_, err := Open(dir, other)
	wantError(t, err, `engines[0].sha256 was "aaaa" and is now "bbbb"; settings.time_ns was 100ms and is now 50ms`)
	if !bytes.Equal(before, add(t, dir)) {
		t.Error("the refusal changed the journal")
	}
}

func TestSecondWriterIsRefused(t *testing.T) {
	dir := t.TempDir()
	first, err := Open(dir, plan)
	check(t, err)
	check(t, first.Append(newGame("a")))
	_, err = Open(dir, plan)
	wantError(t, err, "another process is writing")
	_, err = Archive(dir)
	wantError(t, err, "another process is writing")
	wantIDs(t, dir, "a") // a reader is welcome
	check(t, first.Close())
	add(t, dir, newGame("b"))
	wantIDs(t, dir, "a", "b")
}

func TestTornLastLineCostsThatGameOnly(t *testing.T) {
	dir := t.TempDir()
	header := len(add(t, dir))
	one := len(add(t, dir, newGame("a")))
	whole := add(t, dir, newGame("b"))
	for _, size := range []int{0, 4, header - 1, header, header + 1, one - 1, one, one + 100, len(whole) - 1} {
		check(t, os.WriteFile(filepath.Join(dir, FileName), whole[:size], 0o666))
		add(t, dir, newGame("c"))
		if size < one {
			wantIDs(t, dir, "c")
		} else {
			wantIDs(t, dir, "a", "c")
		}
	}
}

func TestDamagedOrForeignFileIsRefusedAndKept(t *testing.T) {
	good := string(add(t, t.TempDir(), newGame("a"), newGame("b")))
	lines := strings.SplitAfter(good, "\n")
	for content, want := range map[string]string{
		"my notes":                                           "not a journal",
		"my notes\nmore\n":                                   "not a journal",
		`{"format":2,"seed":[]}` + "\n":                      "format 2",
		lines[0] + lines[1][:len(lines[1])-9] + "\n":         ":2: the line is damaged",
		lines[0] + lines[1] + "{}\n" + lines[2]:              ":3: the line is damaged",
		strings.Replace(good, `"winner":1`, `"winner":7`, 1): ":2: the line is damaged",
		good + lines[1]:                                      `:4: game "a" is there twice`,
	} {
		path := filepath.Join(t.TempDir(), FileName)
		check(t, os.WriteFile(path, []byte(content), 0o666))
		_, err := Open(filepath.Dir(path), plan)
		wantError(t, err, want)
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("the file was changed from %q to %q", content, after)
		}
	}
}

// fullDisk takes half of each write. It can also fail to truncate.
type fullDisk struct {
	storage
	truncates bool
}

func (d fullDisk) WriteAt(data []byte, offset int64) (int, error) {
	n, _ := d.storage.WriteAt(data[:len(data)/2], offset)
	return n, syscall.ENOSPC
}

func (d fullDisk) Truncate(size int64) error {
	if !d.truncates {
		return syscall.ENOSPC
	}
	return d.storage.Truncate(size)
}

func TestFullDiskLeavesAJournalThatResumes(t *testing.T) {
	for _, truncates := range []bool{true, false} {
		dir := t.TempDir()
		j, err := Open(dir, plan)
		check(t, err)
		check(t, j.Append(newGame("a")))
		j.file = fullDisk{j.file, truncates}
		err = j.Append(newGame("b"))
		if !errors.Is(err, syscall.ENOSPC) || j.Has("b") {
			t.Errorf("error = %v, and the journal has the game: %v", err, j.Has("b"))
		}
		wantError(t, err, "the same command resumes")
		check(t, j.Close())
		add(t, dir, newGame("b"))
		wantIDs(t, dir, "a", "b")
	}
}

// countingDisk counts its syncs.
type countingDisk struct {
	storage
	syncs int
}

func (d *countingDisk) Sync() error {
	d.syncs++
	return d.storage.Sync()
}

func TestAPowerCutCostsLessThanASecondOfPlay(t *testing.T) {
	j, err := Open(t.TempDir(), plan)
	check(t, err)
	disk := &countingDisk{storage: j.file}
	j.file = disk
	for i, step := range []struct {
		length time.Duration
		syncs  int
	}{{time.Minute, 1}, {time.Minute, 2}, {600 * time.Millisecond, 2}, {600 * time.Millisecond, 3}} {
		game := newGame(fmt.Sprint(i))
		game.Duration = step.length
		if check(t, j.Append(game)); disk.syncs != step.syncs {
			t.Errorf("%d syncs after game %d, want %d", disk.syncs, i+1, step.syncs)
		}
	}
	check(t, j.Close())
}

func TestArchiveKeepsEveryEarlierRun(t *testing.T) {
	dir := t.TempDir()
	for n := 1; n <= 2; n++ {
		game := newGame(fmt.Sprint(n))
		add(t, dir, game)
		check(t, WriteRecord(filepath.Join(dir, RecordsFolder), game))
		archive, err := Archive(dir)
		check(t, err)
		wantIDs(t, archive, game.Job.ID)
		_, err = os.Stat(filepath.Join(archive, RecordsFolder, game.Job.ID+".txt"))
		check(t, err)
	}
	wantIDs(t, filepath.Join(dir, "earlier-1"), "1")
}

func TestRecordStaysInItsFolder(t *testing.T) {
	dir := t.TempDir()
	check(t, WriteRecord(dir, newGame("../c=1/0001a")))
	_, err := os.Stat(filepath.Join(dir, "..%2Fc%3D1%2F0001a.txt"))
	check(t, err)
}
