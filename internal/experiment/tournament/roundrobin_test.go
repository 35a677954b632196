package tournament

import (
	"math"
	"testing"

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
