package rating

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
)

// A series is a match that goes through its deals again and again.
type series struct {
	deals, pairs int
	// chance is A's to win a game, and random says that games depend on their seeds.
	chance float64
	random bool
	// stopAt is the id of a game at which the match is interrupted.
	stopAt string
}

func (s series) play(t *testing.T, seed uint64) (*match.Report, string) {
	t.Helper()
	variant, dir, errStopped := arena.VariantOf("hw2"), t.TempDir(), errors.New("stopped")
	m := match.Match{
		Engines: arena.Engines{{Name: "a", Command: "a"}, {Name: "b", Command: "b"}},
		Pairing: paired.Pairing{Variant: variant, Seed: seed, Players: [2]arena.Player{{Engine: "a"}, {Engine: "b"}}},
		Boards:  paired.BoardSet{Variant: variant, Deals: s.deals}, Pairs: s.pairs,
	}
	_, err := m.Play(t.Context(), runner.Options{Dir: dir, Workers: 1, Play: func(_ context.Context, job arena.Job) (arena.Game, error) {
		if job.ID == s.stopAt {
			return arena.Game{}, errStopped
		}
		if !s.random {
			job.Seed = uint64(job.Pair%s.deals*2) + uint64(job.First)
		}
		game, luck := arena.Game{Result: arena.Result{Winner: arena.B}}, prng.Seeded(job.Seed)
		if luck.Float64() < s.chance {
			game.Winner = arena.A
		}
		game.Scores[game.Winner] = 1 + luck.Float64()/10
		return game, nil
	}})
	reader, errOpen := journal.NewReader(dir)
	if errOpen != nil || err != nil && !errors.Is(err, errStopped) {
		t.Fatal(err, errOpen)
	}
	defer reader.Close()
	results, err := reader.AllResults()
	report, errRead := match.Read(reader.Header, results)
	if err := errors.Join(err, errRead); err != nil {
		t.Fatal(err)
	}
	return report, dir
}

func rate(t *testing.T, dirs ...string) (stats.Rating, sheet.Sheet) {
	t.Helper()
	rated, err := Runs(t.Context(), dirs, "b")
	if err != nil {
		t.Fatal(err)
	}
	a := rated.Ratings.Players[0]
	if a.Name != "a" {
		a = rated.Ratings.Players[1]
	}
	return a.Rating, Sheet(rated)
}

func wantPrinted(t *testing.T, s sheet.Sheet, claims ...string) {
	t.Helper()
	var text strings.Builder
	if err := s.Print(&text); err != nil {
		t.Fatal(err)
	}
	for _, claim := range claims {
		if words, absent := strings.CutPrefix(claim, "!"); strings.Contains(text.String(), words) == absent {
			t.Errorf("%q does not hold for:\n%s", claim, &text)
		}
	}
}

func TestMatchAndRateGiveOneInterval(t *testing.T) {
	for _, s := range []series{
		{deals: 10, pairs: 10, chance: 0.8, random: true},
		{deals: 60, pairs: 60, chance: 0.3, random: true},
		{deals: 10, pairs: 45, chance: 0.7, random: true},
		{deals: 4, pairs: 4, chance: 0.8, random: true},
		{deals: 20, pairs: 20, chance: 0.6, random: true, stopAt: "0012b"},
		{deals: 10, pairs: 25, chance: 1},
		{deals: 2, pairs: 40, chance: 0},
		{deals: 1, pairs: 20, chance: 0.5, random: true},
	} {
		report, dir := s.play(t, 1)
		rating, _ := rate(t, dir)
		if got, want := stats.FormatRating(rating), stats.FormatElo(report.Summary("").Match.Total.Elo); got != want {
			t.Errorf("%+v: rated %s, but the match says %s", s, got, want)
		}
	}
}

func TestRoundsOfIdenticalGamesChangeNoInterval(t *testing.T) {
	once, _ := series{deals: 6, pairs: 6, chance: 0.7}.play(t, 1)
	often, dir := series{deals: 6, pairs: 120, chance: 0.7}.play(t, 1)
	_, again := series{deals: 6, pairs: 6, chance: 0.7}.play(t, 2)
	a, b := once.Summary("").Match, often.Summary("").Match
	rating, rated := rate(t, dir, again)
	for _, two := range [][2]float64{
		{a.Total.Score.Low, b.Total.Score.Low}, {a.Total.Elo.Low, b.Total.Elo.Low}, {a.Superiority, b.Superiority},
		{a.Rows[0].Score.Low, b.Rows[0].Score.Low}, {a.Total.Elo.Low, rating.Elo.Low},
	} {
		if math.Abs(two[0]-two[1]) > 0.01 {
			t.Errorf("%v after one round, and %v after twenty", two[0], two[1])
		}
	}
	wantPrinted(t, once.Sheet(), "!--rounds", "6 starts, with 12 distinct games of 12")
	wantPrinted(t, often.Sheet(), "!rounds", "6 starts, with 12 distinct games of 240", "only more boards or deals")
	wantPrinted(t, rated, "on 6 deals", "12 distinct games of 252")
}

func TestRoundsOfRandomGamesNarrowTheIntervalOfTheirBoards(t *testing.T) {
	report, _ := series{deals: 10, pairs: 200, chance: 0.6, random: true}.play(t, 1)
	// The truth is +70. Ten observations cannot show a lead, but 400 games on these boards do, to about ±35.
	wantPrinted(t, report.Sheet(), "10 starts, with 400 distinct games of 400", "Elo of A: +61 [-45, +142]", "On these boards alone", "its Elo is +61 [+25, +97]")
}
