package study

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/base/prng"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

// A model stands in for the engines, so that a test knows the truth that a
// study should find.
type model struct {
	// chance is the agent's chance to win, given its flags by name.
	chance   func(flags map[string]string) float64
	dir      string
	luckPart float64 // how much of each result's surprise is luck
	workers  int
	// repeats makes the engines deterministic: a game depends on its board and its first mover, and not on its seed.
	repeats bool
	// forfeiter names the side that forfeits a game, or nobody.
	forfeiter func(flags map[string]string) arena.Side

	mutex  sync.Mutex
	played []arena.Job
}

var modelEngines = arena.Engines{
	{Name: "agent", Command: "agent", Program: "darkchess-agent"},
	{Name: "baseline", Command: "baseline", Program: "darkchess-baseline"},
}

func newModel(t *testing.T, chance func(map[string]string) float64) *model {
	return &model{chance: chance, dir: t.TempDir(), workers: 1}
}

func even(map[string]string) float64 { return 0.5 }

func flagsOf(job arena.Job) map[string]string {
	flags, words := map[string]string{}, job.Players[arena.A].Flags
	for i := 0; i < len(words); i += 2 {
		flags[strings.TrimPrefix(words[i], "--")] = words[i+1]
	}
	return flags
}

func (m *model) play(_ context.Context, job arena.Job) (arena.Game, error) {
	m.mutex.Lock()
	m.played = append(m.played, job)
	m.mutex.Unlock()
	group := fnv.New64()
	_, _ = group.Write([]byte(job.Group))
	result := arena.Result{Winner: arena.B}
	if m.repeats {
		fmt.Fprint(group, job.Board.Text(), job.First)
		job.Seed = 0
	}
	if prng.Seeded(prng.Derive(job.Seed, group.Sum64())).Float64() < m.chance(flagsOf(job)) {
		result.Winner = arena.A
	}
	if m.forfeiter != nil && m.forfeiter(flagsOf(job)) != arena.Nobody {
		result.Forfeit = &arena.Forfeit{Side: m.forfeiter(flagsOf(job))}
		result.Winner = result.Forfeit.Side.Other()
	}
	result.Scores[result.Winner] = 1
	result.Luck = m.luckPart * (result.Points(arena.A) - m.chance(flagsOf(job)))
	return arena.Game{Result: result, Plies: []arena.Ply{{Move: fmt.Sprint(job.Seed)}}}, nil
}

// run returns the summary of a study file's text, and its printed table.
func (m *model) run(t *testing.T, text string) (summary.Summary, string) {
	t.Helper()
	s, err := load(t, text)
	must(t, err)
	must(t, s.Open(t.Context(), modelEngines, runner.Options{Dir: m.dir, Workers: m.workers, Play: m.play}))
	expected := s.Forecast().Games
	m.played = nil
	result, err := s.Run(t.Context())
	must(t, err)
	must(t, s.Close())
	if len(m.played) > expected {
		t.Errorf("played %d games after a forecast of %d", len(m.played), expected)
	}
	must(t, summary.Write(filepath.Join(m.dir, "summary.json"), result))
	var printed strings.Builder
	must(t, Sheet(result).Print(&printed))
	m.wantJournalToAgree(t, Sheet(result))
	return result, printed.String()
}

func (m *model) journal(t *testing.T) (journal.Header, []arena.Result) {
	reader, err := journal.NewReader(m.dir)
	must(t, err)
	defer reader.Close()
	results, err := reader.AllResults()
	must(t, err)
	return reader.Header, results
}

// wantJournalToAgree reads the run's tables back, whole and as it was at several points before its end.
func (m *model) wantJournalToAgree(t *testing.T, want sheet.Sheet) {
	t.Helper()
	header, results := m.journal(t)
	got, err := Read(header, results)
	must(t, err)
	if header.Command == string(summary.KindGenerators) {
		got.Tables, want.Tables = got.Tables[1:], want.Tables[2:] // the speeds and tests are no games
	}
	if diff := cmp.Diff(want.Conditions, got.Conditions) + cmp.Diff(want.Tables, got.Tables); diff != "" || got.Unfinished {
		t.Errorf("the run (-) and its journal (+), unfinished %v:\n%s", got.Unfinished, diff)
	}
	if stored := (settings{}); header.DecodeSettings(&stored) == nil && header.Command == string(summary.KindSPRT) && stored.Games < want.Played {
		return // an extended test's journal does not say where it was to stop
	}
	for _, games := range []int{0, 1, want.Played / 2, want.Played - 1} {
		early, err := Read(header, results[:games])
		if err != nil || !early.Unfinished || early.Played != games || early.Planned < want.Played || games > 100 && len(early.Tables) == 0 {
			t.Errorf("after %d games: %+v, %v", games, early, err)
		}
	}
}

func load(t *testing.T, text string) (*Study, error) {
	spec, err := ReadFile(writeFile(t, "test.toml", text))
	if err != nil {
		return nil, err
	}
	return New(spec)
}

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
