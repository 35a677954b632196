package tournament

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/arena/scripted"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
)

func TestMain(m *testing.M) {
	scripted.Main()
	os.Exit(m.Run())
}

// field returns an engine that crashes, one that captures greedily and one
// that moves at random. The last has a name that would clear a terminal.
func field(t *testing.T) arena.Engines {
	t.Helper()
	engines, err := arena.NewEngines(t.Context(),
		[]string{scripted.Command("--fault crash"), scripted.Bundled("--greed 1"), scripted.Bundled("")}, arena.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	engines[0].Name, engines[1].Name, engines[2].Name = "crasher", "greedy", "random\x1b[2J"
	return engines
}

func play(t *testing.T, tournament Tournament, options runner.Options) (*Report, string) {
	t.Helper()
	report, err := tournament.Play(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := report.Sheet().Print(&table); err != nil {
		t.Fatal(err)
	}
	return report, table.String()
}

func TestEveryFormatPlaysAndResumes(t *testing.T) {
	engines := field(t)
	for format, lines := range map[Format][]string{
		RoundRobin:        {`1 +crasher +0-8 +greedy`, `3 +crasher +0 +0-0-8 +8 +0.00 \[0.00, 20.19\]`, `greedy +\S+ or more +8 +8-0-0`},
		Gauntlet:          {`gauntlet, 8 games from 2 random deals`, `- +crasher +0 +0-0-8 +8 `},
		Swiss:             {`\d +greedy +4-0 +\(bye\)`, `3 +crasher +4 +0-0-4 +4 +20`},
		DoubleElimination: {`\d losers +\S+ +4-0 +crasher`, `3 +crasher +0 +0-0-4 +4 +\d`, `1 +greedy .* -`},
	} {
		t.Run(string(format), func(t *testing.T) {
			tournament := Tournament{
				Plan: Plan{Format: format}, Engines: engines, Boards: paired.BoardSet{Variant: arena.VariantOf("hw2"), Deals: 2, Seed: 1},
				Conditions: paired.Pairing{Variant: arena.VariantOf("hw2"), Seed: 1, Players: [2]arena.Player{{Budget: protocol.Budget{Playouts: 1}}}},
			}
			report, table := play(t, tournament, runner.Options{Dir: t.TempDir(), Workers: 2})
			for _, line := range lines {
				if !regexp.MustCompile(`(?m)^` + line).MatchString(table) {
					t.Errorf("no line matches %q in\n%s", line, table)
				}
			}
			if strings.Contains(table, "\x1b") {
				t.Error("a name's control character reaches the terminal")
			}

			wantJournalToAgree(t, report)

			path := filepath.Join(report.Dir, journal.FileName)
			whole := readFile(t, path)
			kept := bytes.Join(bytes.SplitAfter(whole, []byte("\n"))[:report.Games/2], nil)
			if err := os.WriteFile(path, whole[:len(kept)+10], 0o666); err != nil { // with a torn line
				t.Fatal(err)
			}
			_, resumed := play(t, tournament, runner.Options{Dir: report.Dir, Workers: 1})
			equal(t, "the resumed table", resumed, table)
			after := readFile(t, path)
			equal(t, "games in the journal", bytes.Count(after, []byte("\n"))-1, report.Games)
			equal(t, "the earlier games are kept", bytes.HasPrefix(after, kept), true)

			tournament.Conditions.KeepColors = true
			if _, err := tournament.Play(t.Context(), runner.Options{Dir: report.Dir}); err == nil || !strings.Contains(err.Error(), "keep_colors") {
				t.Errorf("resuming with other settings: %v", err)
			}
		})
	}
}

func wantJournalToAgree(t *testing.T, played *Report) {
	t.Helper()
	reader, err := journal.NewReader(played.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	results, err := reader.AllResults()
	if err != nil {
		t.Fatal(err)
	}
	for games := range len(results) + 1 {
		read, err := Read(reader.Header, results[:games])
		if err != nil {
			t.Fatal(err)
		}
		got := read.Sheet()
		if got.Played != games || got.Unfinished != (games < len(results)) || got.Planned != len(results) && read.settings.Format != DoubleElimination {
			t.Errorf("after %d of %d games: %+v", games, len(results), got)
		}
		if !got.Unfinished && !reflect.DeepEqual(got, played.Sheet()) {
			t.Errorf("the journal gives %+v, want %+v", got, played.Sheet())
		}
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJobsGiveTheFirstMoveToTheFirstPlayer(t *testing.T) {
	tournament := Tournament{Engines: arena.Engines{{Name: "a"}, {Name: "b"}}, Conditions: paired.Pairing{Variant: arena.VariantOf("hw2")}}
	for _, keepColors := range []bool{false, true} {
		tournament.Conditions.KeepColors = keepColors
		for first, want := range []string{"a", "b"} {
			job := tournament.job(Game{Round: 1, Players: [2]int{first, 1 - first}}, (paired.BoardSet{Variant: arena.VariantOf("hw2"), Seed: 1}).Deal(0))
			equal(t, "first mover", job.Players[job.First].Engine, want)
		}
	}
}
