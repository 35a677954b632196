package tournament

import (
	"context"
	"math"
	"regexp"
	"strings"
	"testing"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
)

func TestRoundRobin(t *testing.T) {
	progress, results := finish(t, Plan{Format: RoundRobin, Players: 4, Pairs: 5}, lowerNumberWins)
	equal(t, "games", len(results), 6*5*2)
	equal(t, "points", points(progress), []int{60, 40, 20, 0})
	equal(t, "ranks", ranks(progress), []int{1, 2, 3, 4})
	second := progress.Standings[1]
	equal(t, "results", second.WDL, stats.WDL{Wins: 20, Losses: 10})
	if s := second.Score; math.Abs(s.Mean-40.0/3) > 1e-9 {
		t.Errorf("two wins in three give %+v", s)
	}

	progress, _ = finish(t, Plan{Format: RoundRobin, Players: 3, Pairs: 1}, allDrawn)
	equal(t, "shared ranks", ranks(progress), []int{1, 1, 1})
}

func TestGauntlet(t *testing.T) {
	progress, results := finish(t, Plan{Format: Gauntlet, Players: 4, Pairs: 1}, func(g Game) int {
		if g.Players[0] == 3 {
			return 2
		}
		return lowerNumberWins(g)
	})
	equal(t, "games", len(results), 6)
	equal(t, "points", points(progress), []int{10, 0, 0, 2})
	equal(t, "ranks", ranks(progress), []int{0, 2, 2, 1})
}

// If a board decides the result against every opponent, more opponents are no
// more evidence.
func TestIntervalCountsEachBoardOnce(t *testing.T) {
	challenger := func(players int) *stats.Estimate {
		progress, _ := finish(t, Plan{Format: Gauntlet, Players: players, Pairs: 30}, func(g Game) int {
			if g.Board%2 == 0 {
				return 2 - lowerNumberWins(g)
			}
			return lowerNumberWins(g)
		})
		return progress.Standings[0].Score
	}
	equal(t, "against eight", challenger(9), challenger(2))
}

func TestBoardsThatComeAgainAreOneObservation(t *testing.T) {
	variant := arena.VariantOf("hw2")
	tables := func(pairs int, random bool) (score, rating, table string) {
		report, table := play(t, Tournament{
			Plan:    Plan{Format: RoundRobin, Pairs: pairs},
			Engines: arena.Engines{{Name: "a", Command: "a"}, {Name: "b", Command: "b"}, {Name: "c", Command: "c"}},
			Boards:  paired.BoardSet{Variant: variant, Deals: 4}, Conditions: paired.Pairing{Variant: variant},
		}, runner.Options{Dir: t.TempDir(), Play: func(_ context.Context, job arena.Job) (game arena.Game, _ error) {
			if job.Pair%4 == 0 {
				game.Winner = arena.B
			}
			if game.Scores[game.Winner] = 1; random {
				game.Scores[game.Winner] += float64(job.Pair) / 1e7 // a bonus that tells the games apart
			}
			return game, nil
		}})
		_, ratings, _ := strings.Cut(table, "rating")
		return stats.FormatScore(*report.Standings[0].Score), regexp.MustCompile(`\[.*\]`).FindString(ratings), table
	}
	wantScore, wantRating, _ := tables(4, false)
	for _, random := range []bool{false, true} {
		score, rating, often := tables(40, random)
		equal(t, "the score", score, wantScore)
		equal(t, "a rating's interval", rating, wantRating)
		equal(t, "a column for these boards", strings.Contains(often, "on these boards alone"), random)
		equal(t, "the repeats are counted", strings.Contains(often, "4 starts, with 24 distinct games of 240"), !random)
	}
}
