package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/base/bintest"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/cluster/natstest"
	"darkchess/internal/referee/journal"
)

const password = "open-sesame"

// process is a run of the real program, until the test ends.
type process struct {
	*exec.Cmd
	out, log bytes.Buffer
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), bintest.Program(t, "experiments"), args...)}
	p.Stdout, p.Stderr = &p.out, &p.log
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// table waits for the end, and returns the output without the lines that name files.
func (p *process) table(t *testing.T) string {
	t.Helper()
	if err := p.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &p.log)
	}
	table, _, _ := strings.Cut(p.out.String(), "Summary:")
	return table
}

// gamesIn returns each game's id and moves, sorted.
func gamesIn(folder string) (games []string) {
	reader, err := journal.NewReader(folder)
	if err != nil {
		return nil
	}
	defer reader.Close()
	_ = reader.Games(func(game arena.Game) error {
		line := game.Job.ID
		for _, ply := range game.Plies {
			line += " " + ply.Move
		}
		games = append(games, line)
		return nil
	})
	slices.Sort(games)
	return games
}

func TestASweepOverNATSEqualsALocalOneThroughEveryFailure(t *testing.T) {
	t.Parallel()
	const games = 32
	server := natstest.Start(t, "--user", "ann", "--pass", password)
	url := strings.Replace(server.URL(), "//", "//ann:"+password+"@", 1)
	sweep := strings.Fields("sweep --vary c=0.1,1 --games 16 --playouts 50 --rules hw2:10 --preset classic")
	localRun, remoteRun := t.TempDir(), t.TempDir()
	remote := slices.Concat(sweep, []string{"--out", remoteRun, "--nats", url, "--nats-ack-wait", "2s"})
	hire := func() *process { return start(t, "worker", "--nats", url, "--workers", "1") }
	afterMoreGames := func() {
		t.Helper()
		for want, deadline := len(gamesIn(remoteRun))+2, time.Now().Add(time.Minute); len(gamesIn(remoteRun)) < want; time.Sleep(10 * time.Millisecond) {
			if want >= games || time.Now().After(deadline) {
				t.Fatalf("the run stands at %d games", len(gamesIn(remoteRun)))
			}
		}
	}

	coordinator, first := start(t, remote...), hire()
	afterMoreGames()
	time.Sleep(30 * time.Millisecond) // it takes a new game as soon as one ends
	first.kill()
	second := hire()
	afterMoreGames()
	server.Restart()
	afterMoreGames()
	coordinator.kill()
	time.Sleep(500 * time.Millisecond) // results come in meanwhile
	resumed := start(t, remote...)

	if diff := cmp.Diff(start(t, append(sweep, "--out", localRun)...).table(t), resumed.table(t)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(gamesIn(localRun), gamesIn(remoteRun)); diff != "" || len(gamesIn(remoteRun)) != games {
		t.Errorf("%d games\n%s", len(gamesIn(remoteRun)), diff)
	}
	// Had the resumed run made a queue of its own, the first would still be there.
	if streams, _ := filepath.Glob(filepath.Join(server.Storage, "jetstream", "*", "streams", "darkchess-*")); len(streams) > 0 {
		t.Errorf("the server keeps %v", streams)
	}
	second.kill()
	written, err := os.ReadFile(filepath.Join(remoteRun, journal.FileName))
	for _, p := range []*process{coordinator, resumed, first, second} {
		written = slices.Concat(written, p.out.Bytes(), p.log.Bytes())
	}
	if err != nil || bytes.Contains(written, []byte(password)) {
		t.Errorf("the password is in the journal or a log (%v)", err)
	}
}

func TestASideGameOverNATSEqualsALocalOne(t *testing.T) {
	t.Parallel()
	url, localRun, remoteRun := natstest.Start(t).URL(), t.TempDir(), t.TempDir()
	match := []string{"match", "--game", "checkers", "--deals", "2", "--playouts", "20", "--a", "checkers --player sample", "--b", "mcts --c 2"}
	start(t, "worker", "--nats", url, "--workers", "1", "--engine", "checkers --player sample", "--engine", "mcts")
	start(t, slices.Concat(match, []string{"--out", remoteRun, "--nats", url})...).table(t)
	start(t, append(match, "--out", localRun)...).table(t)
	if diff := cmp.Diff(gamesIn(localRun), gamesIn(remoteRun)); diff != "" || len(gamesIn(remoteRun)) != 4 {
		t.Errorf("%d games\n%s", len(gamesIn(remoteRun)), diff)
	}
}

func TestSelfPlayOverNATSEqualsALocalRun(t *testing.T) {
	t.Parallel()
	url, localRun, remoteRun := natstest.Start(t).URL(), t.TempDir(), t.TempDir()
	selfPlay := strings.Fields("selfplay --games 4 --nodes 50 --table-pieces 2 --out")
	start(t, "worker", "--nats", url, "--workers", "1")
	start(t, append(selfPlay, localRun)...).table(t)
	start(t, append(selfPlay, remoteRun, "--nats", url)...).table(t)
	export := func(run string) string { return strings.ReplaceAll(start(t, "export", run).table(t), run, "") }
	if diff := cmp.Diff(export(localRun), export(remoteRun)); diff != "" {
		t.Error(diff)
	}
}

func TestTheEnginesImportNothingOfTheHarness(t *testing.T) {
	t.Parallel()
	imports, err := exec.Command("go", "list", "-deps", "../agent", "../baseline").Output()
	for _, unwanted := range []string{"nats", "internal/referee/arena", "net/http", "darkchess/games"} {
		if err != nil || bytes.Contains(imports, []byte(unwanted)) {
			t.Errorf("they import %s (%v)", unwanted, err)
		}
	}
}
