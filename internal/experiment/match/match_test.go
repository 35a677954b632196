package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/arena/scripted"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
)

func TestMain(m *testing.M) {
	scripted.Main()
	os.Exit(m.Run())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMatch(t *testing.T, a, b string, deals int) Match {
	t.Helper()
	engines, err := arena.NewEngines(t.Context(), []string{a, b}, arena.Limits{})
	check(t, err)
	budget := protocol.Budget{Playouts: 1}
	players := [2]arena.Player{{Engine: engines[0].Name, Budget: budget}, {Engine: engines[1].Name, Budget: budget}}
	return Match{Engines: engines, Pairing: paired.Pairing{Variant: arena.VariantOf("hw2"), Players: players, Seed: 3}, Boards: paired.BoardSet{Variant: arena.VariantOf("hw2"), Deals: deals, Seed: 3}, Rounds: 1}
}

func play(t *testing.T, m Match, options runner.Options) *Report {
	t.Helper()
	report, err := m.Play(t.Context(), options)
	check(t, err)
	return report
}

func readReport(t testing.TB, dir string) *Report {
	t.Helper()
	reader, err := journal.NewReader(dir)
	check(t, err)
	defer reader.Close()
	results, err := reader.AllResults()
	check(t, err)
	report, err := Read(reader.Header, results)
	check(t, err)
	return report
}

// wantRecordsToAgree checks that a run's records are the journal's games, and counts them.
func wantRecordsToAgree(t *testing.T, dir string) int {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, journal.RecordsFolder, "*.txt"))
	check(t, err)
	reader, err := journal.NewReader(dir)
	check(t, err)
	defer reader.Close()
	games := 0
	check(t, reader.Games(func(game arena.Game) error {
		games++
		read, err := record.ReadFile(filepath.Join(dir, journal.RecordsFolder, game.Job.ID+".txt"), cdc.HW2)
		if err == nil && (read.Game.Len() != game.Length() || read.Game.Score(game.ColorOf(arena.A)) != game.Scores[arena.A]) {
			err = fmt.Errorf("the record of %s is of another game", game.Job.ID)
		}
		return err
	}))
	if len(files) != games {
		t.Errorf("%d records for %d games", len(files), games)
	}
	return games
}

func TestInterruptAndResumeCountTheSameGames(t *testing.T) {
	t.Parallel()
	m := newMatch(t, scripted.Bundled("--greed 0.9"), scripted.Bundled("--greed 0.6"), 3)
	alone := play(t, m, runner.Options{Dir: t.TempDir(), Workers: 4})

	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := m.Play(ctx, runner.Options{Dir: dir, Workers: 1, Play: func(_ context.Context, job arena.Job) (arena.Game, error) {
		if job.ID == "0002b" {
			interrupt()
		}
		return m.Engines.Play(ctx, job)
	}})
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "interrupted with 3 games") {
		t.Fatalf("error = %v", err)
	}
	if partial := readReport(t, dir).Total; wantRecordsToAgree(t, dir) != 3 || partial.Games() != 2 || partial.Unpaired() != 1 {
		t.Errorf("the unfinished match counts %d games and %d unpaired", partial.Games(), partial.Unpaired())
	}
	// A kill can also fall between the journal and the record.
	check(t, os.Remove(filepath.Join(dir, journal.RecordsFolder, "0001b.txt")))

	resumed := play(t, m, runner.Options{Dir: dir})
	if diff := cmp.Diff(alone.Total.PairScores, resumed.Total.PairScores); diff != "" {
		t.Errorf("the resumed match differs from one left alone:\n%s", diff)
	}
	if games := wantRecordsToAgree(t, dir); games != 6 || resumed.Total.Games() != 6 || readReport(t, dir).Total.WDL != resumed.Total.WDL {
		t.Errorf("the journal has %d games and the table %d, want 6", games, resumed.Total.Games())
	}
}

func TestCRLFAndSpacesInPathsArePlayed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my homework")
	folder := filepath.Join(dir, "the boards")
	check(t, os.MkdirAll(folder, 0o777))
	text := strings.Repeat("- - - -\r\n", 6) + "k - - -\r\n- - P G\r\nred\r\n"
	check(t, os.WriteFile(filepath.Join(folder, "board 1.txt"), []byte(text), 0o666))
	self, err := os.Executable()
	check(t, err)
	engine := filepath.Join(dir, "my engine.exe")
	if os.Link(self, engine) != nil {
		binary, err := os.ReadFile(self)
		check(t, err)
		check(t, os.WriteFile(engine, binary, 0o777))
	}

	m := newMatch(t, strings.Replace(scripted.Bundled(""), self, engine, 1), scripted.Command(""), 0)
	m.Boards.Paths = []string{folder}
	report := play(t, m, runner.Options{Dir: filepath.Join(dir, "the run")})
	s := report.Summary("match")
	if row := s.Match.Rows[0]; row.Board != "board 1" || row.Games != 2 || row.Forfeits != 0 {
		t.Errorf("row = %+v", row)
	}
	if data, _ := json.Marshal(s); strings.Contains(string(data), "homework") {
		t.Errorf("the summary names a folder: %s", data)
	}
	wantRecordsToAgree(t, report.Dir)
}

func TestPerfectScoreStaysFinite(t *testing.T) {
	t.Parallel()
	// The opponent also shows that a run goes on after a forfeit.
	var notices, table strings.Builder
	m := newMatch(t, scripted.Bundled(""), scripted.Bundled("--fault crash"), 3)
	report := play(t, m, runner.Options{Dir: t.TempDir(), Progress: &notices})
	if report.Total.WDL != (stats.WDL{Wins: 6}) || report.Total.Forfeits != [2]int{0, 6} || strings.Count(notices.String(), "out of nodes") != 6 {
		t.Fatalf("W-D-L %v, forfeits %v, notices %q", report.Total.WDL, report.Total.Forfeits, notices.String())
	}
	check(t, report.Sheet().Print(&table))
	if text := table.String(); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || !strings.Contains(text, "6-0-0") {
		t.Errorf("table:\n%s", text)
	}
	_, err := json.Marshal(report.Summary("match")) // it refuses NaN and infinities
	check(t, err)
	if score := report.Total.Score(arena.A); score.Low >= score.Mean {
		t.Errorf("three pairs claim certainty: %+v", score)
	}
}
