package tournament

import (
	"slices"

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
		r.score(player, opponents[player])
	}
	ranked := r.Standings
	if r.plan.Format == Gauntlet {
		ranked = ranked[1:] // the challenger played more games than the rest
	}
	rank(ranked, byPoints)
}

// score takes the start as its unit of sampling: all the games from one start
// share that deal's luck. A board counts once all its games have been played.
func (r *replay) score(player int, opponents []int) {
	var (
		scores stats.Clusters
		census paired.Census
	)
	for board := range r.plan.Pairs {
		var games []Game
		for _, opponent := range opponents {
			games = append(games, Game{Round: 1, Players: [2]int{player, opponent}, Board: board}, Game{Round: 1, Players: [2]int{opponent, player}, Board: board})
		}
		if slices.ContainsFunc(games, func(game Game) bool { _, known := r.results[game]; return !known }) {
			continue
		}
		start, score := 0, 0.0
		for _, game := range games {
			result := r.results[game]
			start = census.Add(game.Players, result.Identity)
			score += result.Scores[slices.Index(game.Players[:], player)]
		}
		scores.Add(start, summary.MatchGames*score/float64(len(games)))
	}
	standing, most := &r.Standings[player], paired.MaxScore(r.plan.Rules)
	standing.Score = new(scores.Across().Estimate(0, most))
	if v := census.Variety(); v.Distinct > 2*len(opponents)*v.Starts {
		standing.OnTheseBoards = new(scores.Pooled().Discounted(census.DistinctPart()).Estimate(0, most))
	}
}
