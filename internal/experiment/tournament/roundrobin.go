package tournament

import (
	"darkchess/internal/experiment/paired"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// allMeet lets each of the first hosts players meet everyone else.
func (r *replay) allMeet(hosts int) {
	opponents := make([][]int, r.plan.Players)
	for a := range hosts {
		for b := a + 1; b < r.plan.Players; b++ {
			r.meet(1, [2]int{a, b})
			opponents[a], opponents[b] = append(opponents[a], b), append(opponents[b], a)
		}
	}
	for player := range r.Standings {
		r.Standings[player].Score = r.score(player, opponents[player])
	}
	ranked := r.Standings
	if r.plan.Format == Gauntlet {
		ranked = ranked[1:] // the challenger played more games than the rest
	}
	rank(ranked, byPoints)
}

// score takes the board as its unit of sampling: all the games on one board
// share that deal's luck. A board counts once all of them have been played.
func (r *replay) score(player int, opponents []int) *stats.Estimate {
	var scores stats.Sample
	games := 2 * len(opponents)
	for board := range r.plan.Pairs {
		played, score := 0, 0.0
		for _, opponent := range opponents {
			for mover, players := range [][2]int{{player, opponent}, {opponent, player}} {
				if result, known := r.results[Game{Round: 1, Players: players, Board: board}]; known {
					played++
					score += result.Scores[mover]
				}
			}
		}
		if played == games {
			scores.Add(summary.MatchGames * score / float64(games))
		}
	}
	return new(scores.Estimate(0, paired.MaxScore(r.plan.Rules)))
}
