package study

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/base/bintest"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// smallBoard makes short games.
const smallBoard = `
- - - -
- - - -
- g p n
r - c -
- C - R
N P G -
- - - -
- - - -
red to move
`

// realSweep is a sweep by the real binaries, in a folder of its own.
type realSweep struct{ bin, board, dir, workers string }

const realSweepGames = 24

func (s realSweep) command() *exec.Cmd {
	command := exec.Command(filepath.Join(s.bin, "experiments"), "sweep", "--vary", "c=0,3", "--games", "12",
		"--playouts", "20", "--rules", "hw2:10", "--preset", "classic", "--boards", s.board, "--workers", s.workers, "--out", ".")
	command.Dir = s.dir
	return command
}

func (s realSweep) journaled() int {
	data, _ := os.ReadFile(filepath.Join(s.dir, journal.FileName)) // missing at first
	return max(0, bytes.Count(data, []byte("\n"))-1)
}

// finish returns the table, and each game's moves by its id.
func (s realSweep) finish(t *testing.T) (string, map[string]string) {
	var notices strings.Builder
	command := s.command()
	command.Stderr = &notices
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &notices)
	}
	reader, err := journal.NewReader(s.dir)
	must(t, err)
	defer reader.Close()
	moves := map[string]string{}
	must(t, reader.Games(func(game arena.Game) error {
		for _, ply := range game.Plies {
			moves[game.Job.ID] += ply.Move + " "
		}
		return nil
	}))
	return string(printed), moves
}

// kill lets the sweep add some games, waits, and kills it. Counting games
// spreads the kills over the run on a machine of any speed.
func (s realSweep) kill(t *testing.T, games int, wait time.Duration) {
	target := min(s.journaled()+games, realSweepGames)
	command := s.command()
	must(t, command.Start())
	for deadline := time.Now().Add(time.Minute); s.journaled() < target && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(wait)
	_ = command.Process.Kill() // it may have finished
	if err := command.Wait(); s.journaled() < target {
		t.Fatalf("the sweep did not resume: %v", err)
	}
}

func TestKillsAndWorkersChangeNoGame(t *testing.T) {
	t.Parallel()
	bin := bintest.Folder(t)
	board := writeFile(t, "small.txt", smallBoard)
	wantPrinted, wantMoves := realSweep{bin, board, t.TempDir(), "1"}.finish(t)
	wantText(t, wantPrinted, "c=0 ", "c=3 ", "24 games in all")
	if strings.Contains(wantPrinted, "forfeit") {
		t.Fatal(wantPrinted)
	}
	if wantMoves["c=0/0001a"] == wantMoves["c=0/0002a"] {
		t.Error("two seeds gave one game, so equal games would prove nothing")
	}

	killed, random := realSweep{bin, board, t.TempDir(), "2"}, rand.New(rand.NewPCG(20, 21))
	midway := map[int]bool{}
	for range 10 {
		killed.kill(t, random.IntN(3), time.Duration(random.IntN(8000))*time.Microsecond)
		midway[killed.journaled()] = true
	}
	if len(midway) < 3 {
		t.Errorf("the kills fell after only these numbers of games: %v", midway)
	}
	printed, moves := killed.finish(t)
	if diff := cmp.Diff(wantPrinted, printed) + cmp.Diff(wantMoves, moves); diff != "" {
		t.Errorf("one worker left alone (-), and two that were killed (+):\n%s", diff)
	}
}
