package arena

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena/scripted"
)

func TestMain(m *testing.M) {
	scripted.Main()
	// These tests mostly wait, so more of them can run at once than there are cores.
	_ = flag.Set("test.parallel", "8")
	os.Exit(m.Run())
}

// newJob sets two commands against each other on a full board, with A to move.
func newJob(t testing.TB, a, b string) (Engines, Job) {
	t.Helper()
	engines, err := NewEngines(t.Context(), []string{a, b}, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return engines, Job{
		ID: "game", Board: Board{Name: "deal", Position: deal.Random(1)}, Rules: "hw2", Seed: 7,
		Players: [2]Player{{Engine: engines[0].Name}, {Engine: engines[1].Name}},
	}
}

func play(t testing.TB, engines Engines, job Job) Game {
	t.Helper()
	game, err := engines.Play(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// winInOne is a board on which a greedy red takes black's last piece at once.
func winInOne(t *testing.T) Board {
	t.Helper()
	position, err := cdc.ParsePosition(strings.Repeat("-", 28) + "CK-p r")
	if err != nil {
		t.Fatal(err)
	}
	return Board{Name: "sparse", Position: position}
}

// tracing returns the flag that traces an engine, and a reader of that trace.
func tracing(t *testing.T) (string, func() []string) {
	path := filepath.Join(t.TempDir(), "trace")
	return `--trace "` + path + `"`, func() []string {
		data, _ := os.ReadFile(path)
		_ = os.Remove(path)
		return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	}
}

func moves(game Game) (list []string) {
	for _, ply := range game.Plies {
		list = append(list, ply.Move)
	}
	return list
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want one with %q", err, text)
	}
}

func TestGameIsScoredByTheRules(t *testing.T) {
	engines, job := newJob(t, scripted.Bundled("--greed 1"), scripted.Bundled(""))
	job.First = B
	game := play(t, engines, job)
	read, err := game.ChessRecord()
	replayed := read.Game
	if err != nil {
		t.Fatal(err)
	}
	if replayed.Ending() == cdc.Unfinished || game.Ending != replayed.Ending().String() || game.Forfeit != nil {
		t.Errorf("ending %q with forfeit %v, but the plies give %v", game.Ending, game.Forfeit, replayed.Ending())
	}
	if want := [2]float64{replayed.Score(cdc.Black), replayed.Score(cdc.Red)}; game.Scores != want || want[A] <= want[B] {
		t.Errorf("scores = %v, want %v with the greedy side ahead", game.Scores, want)
	}
	if game.Length() != len(game.Plies) || game.Usage[B].Plies != (len(game.Plies)+1)/2 {
		t.Errorf("usage %+v does not fit %d plies with B first", game.Usage, len(game.Plies))
	}
	if runtime.GOOS == "linux" && (game.Usage[A].PeakMemory < 1<<20 || game.Usage[A].CPU == 0) {
		t.Errorf("usage = %+v, want memory and CPU time", game.Usage[A])
	}
}

func TestSeedDecidesTheGame(t *testing.T) {
	engines, job := newJob(t, scripted.Bundled("--greed 0.5"), scripted.Bundled("--greed 0.5"))
	first := moves(play(t, engines, job))
	if diff := cmp.Diff(first, moves(play(t, engines, job))); diff != "" {
		t.Errorf("one seed gave two games:\n%s", diff)
	}
	job.Seed++
	if slices.Equal(first, moves(play(t, engines, job))) {
		t.Error("two seeds gave one game")
	}
}

func TestFiguresBelongToTheirPlies(t *testing.T) {
	engines, job := newJob(t, scripted.Bundled("--fault skip-report --at 3"), scripted.Bundled(""))
	job.Players[B].Budget.Playouts = 50
	game := play(t, engines, job)
	for i, ply := range game.Plies {
		if i == 4 {
			if ply.Figures != nil {
				t.Errorf("the ply with no report has figures %v", ply.Figures)
			}
		} else if ply.Figures["value"] != float64(i/2+1) || ply.PV != ply.Move {
			t.Fatalf("ply %d has another's report: %+v", i+1, ply)
		}
	}
	if usage := game.Usage[B]; usage.Playouts != 50*int64(usage.Plies) {
		t.Errorf("usage = %+v, want 50 playouts a ply", usage)
	}
}

func TestReportKeepsOnlyFiniteNumbers(t *testing.T) {
	var log searchLog
	log.add([]byte("move a1-a2 value NaN depth 3 mode exact rate +Inf pv a1-a2 b1-b2"))
	ply := Ply{Move: "a1-a2"}
	log.annotate(&ply, "a1-a2")
	if diff := cmp.Diff(Ply{Move: "a1-a2", Figures: map[string]float64{"depth": 3}, PV: "a1-a2 b1-b2"}, ply); diff != "" {
		t.Error(diff)
	}
}

func TestForeignEngineGetsNoFlagsAndOnlyTheServersCommands(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := newJob(t, scripted.Command(flag), scripted.Command("--refuse time_left"))
	probed := trace()[0]
	job.Players[A].Budget.Playouts = 50
	if game := play(t, engines, job); game.Forfeit != nil {
		t.Fatal(game.Forfeit)
	}
	lines := trace()
	if lines[0] != probed {
		t.Errorf("arguments = %q, want %q", lines[0], probed)
	}
	if diff := cmp.Diff([]string{"1 name", "2 version", "7 reset_board", "15 time_setting 10000", "14 ready"}, lines[1:6]); diff != "" {
		t.Error(diff)
	}
	var ids []string
	for _, line := range lines[6:] {
		ids = append(ids, strings.Fields(line)[0])
	}
	sequence := strings.Join(ids, " ")
	if want := strings.Repeat("11 ", 32) + "12 10 16 10 16 12"; !strings.HasPrefix(sequence, want) || !strings.HasSuffix(sequence, "16 5") {
		t.Errorf("ids = %s", sequence)
	}
	if first, _ := cdc.ParsePiece(strings.Fields(lines[6])[3]); first.Color() != cdc.Red {
		t.Errorf("%q does not show the first mover's colour", lines[6])
	}

	job.Players[A].Flags = []string{"--c", "1"}
	wantError(t, engines.Check(job), "not a bundled engine")
}

func TestABundledEngineGetsOnlyTheFlagsThatItsCommandLacks(t *testing.T) {
	offered := Player{Budget: protocol.Budget{Time: time.Second}, Flags: []string{"--c", "2"}}
	for command, want := range map[string]string{
		"agent":                        "agent --seed 5 --rules hw2 --clock ply --time 1s --c 2",
		"taskset -c 0 agent":           "taskset -c 0 agent --seed 5 --rules hw2 --clock ply --time 1s --c 2",
		"agent -seed=9 --playouts 10":  "agent -seed=9 --playouts 10 --rules hw2 --clock ply --c 2",
		"agent --playouts 1 --time 2s": "agent --playouts 1 --time 2s --seed 5 --rules hw2 --clock ply --c 2",
	} {
		e := Engine{Command: command, Program: "darkchess-agent", words: strings.Fields(command)}
		if got := strings.Join(e.commandFor(offered, Job{Rules: "hw2"}, 5), " "); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestSparseBoardNeedsInitBoard(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := newJob(t, scripted.Command("--greed 1 "+flag), scripted.Command(""))
	job.Board = winInOne(t)
	if game := play(t, engines, job); game.Winner != A || game.Ending != "no-move" {
		t.Errorf("result = %+v, want a win for A", game.Result)
	}
	if want := "18 init_board " + strings.Repeat("- ", 28) + "C K - p 1 0 0 0 0 1 0 0 0 0 0 0 0 1"; !slices.Contains(trace(), want) {
		t.Errorf("the engine was not sent %q", want)
	}

	engines, refused := newJob(t, scripted.Command(""), scripted.Command("--refuse known_command"))
	refused.Board = job.Board
	_, err := engines.Play(t.Context(), refused)
	wantError(t, err, "needs init_board")
}

func TestFaceDownBoardSurvivesJSON(t *testing.T) {
	setup := winInOne(t).Position.Setup()
	setup.Squares[cdc.NewSquare(1, 6)] = cdc.FaceDown
	setup.Hidden[cdc.NewPiece(cdc.Black, cdc.King)] = 1
	position, err := cdc.NewPosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	for _, board := range []Board{{Name: "one", Position: position}, {Name: "all", Position: cdc.Initial()}} {
		var back Board
		data, _ := json.Marshal(board)
		if err := json.Unmarshal(data, &back); err != nil || back != board {
			t.Errorf("%s came back as %v (%v)", data, back.Position, err)
		}
	}
}

func TestCancelledGameIsNotScored(t *testing.T) {
	engines, job := newJob(t, scripted.Command("--fault hang"), scripted.Command(""))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := engines.Play(ctx, job); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, want the context's", err)
	}
}

// BenchmarkReferee plays engines that answer at once, so all of the time is
// overhead: starting four processes, the pipes, and the rules.
func BenchmarkReferee(b *testing.B) {
	engines, job := newJob(b, scripted.Bundled("--greed 0.5"), scripted.Bundled("--greed 0.5"))
	job.Players[A].Budget.Time, job.Players[B].Budget.Time = 50*time.Millisecond, 50*time.Millisecond
	plies := 0
	for b.Loop() {
		job.Seed++
		plies += play(b, engines, job).Length()
	}
	perPly := b.Elapsed() / time.Duration(plies)
	b.ReportMetric(float64(perPly.Microseconds()), "µs/ply")
	b.ReportMetric(100*perPly.Seconds()/0.050, "%-of-50ms")
}
