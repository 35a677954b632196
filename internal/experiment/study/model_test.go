package study

import (
	"context"
	"hash/fnv"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"darkchess/internal/base/prng"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// A model stands in for the engines, so that a test knows the truth that a
// study should find.
type model struct {
	// chance is the agent's chance to win, given its flags by name.
	chance  func(flags map[string]string) float64
	dir     string
	workers int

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
	if prng.Seeded(prng.Derive(job.Seed, group.Sum64())).Float64() < m.chance(flagsOf(job)) {
		result.Winner = arena.A
	}
	result.Scores[result.Winner] = 1
	return arena.Game{Result: result}, nil
}

// run returns the summary of a study file's text, and its printed table.
func (m *model) run(t *testing.T, text string) (summary.Summary, string) {
	t.Helper()
	s, err := load(t, text)
	must(t, err)
	must(t, s.Open(modelEngines, runner.Options{Dir: m.dir, Workers: m.workers, Play: m.play}))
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
	must(t, Print(&printed, result))
	return result, printed.String()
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
