package tournament

import "testing"

func TestEliminationTakesTwoLostMatches(t *testing.T) {
	replayedFinals := 0
	for players := 2; players <= 17; players++ {
		for seed := range uint64(8) {
			plan := Plan{Format: DoubleElimination, Players: players, BestOf: 1 + 2*int(seed%2), Seed: seed}
			progress, _ := finish(t, plan, byChance(seed))
			lost := make([]int, players)
			for _, m := range progress.Meetings {
				if m.Players[1] == Bye {
					continue
				}
				a, b := m.Players[0], m.Players[1]
				allowed := map[string]bool{winnersBracket: lost[a]+lost[b] == 0, losersBracket: lost[a]*lost[b] == 1, finalBracket: max(lost[a], lost[b]) == 1}
				if !allowed[m.Bracket] {
					t.Fatalf("%+v: %+v after %d and %d losses", plan, m, lost[a], lost[b])
				}
				lost[a+b-m.Advances]++
			}
			for place, s := range progress.Standings {
				if champion := place == 0; champion != (lost[s.Player] < 2) || champion != (s.Rank == 1) {
					t.Errorf("%+v: rank %d with %d lost matches", plan, s.Rank, lost[s.Player])
				}
			}
			replayedFinals += lost[progress.Standings[0].Player]
		}
	}
	if replayedFinals == 0 {
		t.Error("no final was played again")
	}
}

func TestEliminationRanks(t *testing.T) {
	for seed := range uint64(10) {
		progress, _ := finish(t, Plan{Format: DoubleElimination, Players: 8, BestOf: 1, Seed: seed}, lowerNumberWins)
		var inOrder []int
		for _, s := range progress.Standings {
			inOrder = append(inOrder, s.Rank)
		}
		equal(t, "ranks", inOrder, []int{1, 2, 3, 4, 5, 5, 7, 7})
		equal(t, "the best two", ranks(progress)[:2], []int{1, 2})
	}
}

func TestMatchLengths(t *testing.T) {
	for name, c := range map[string]struct {
		bestOf      int
		decide      referee
		first, last int
	}{
		"the final is best of three": {1, lowerNumberWins, 1, 2},
		"two wins end it":            {3, lowerNumberWins, 2, 2},
		"draws go to the third game": {3, allDrawn, 3, 3},
		"a win and a draw do too": {3, func(g Game) int {
			return max(1, lowerNumberWins(g))
		}, 3, 3},
	} {
		_, results := finish(t, Plan{Format: DoubleElimination, Players: 2, BestOf: c.bestOf}, c.decide)
		games := map[int]int{}
		for game := range results {
			games[game.Round]++
		}
		equal(t, name, []int{games[1], games[2]}, []int{c.first, c.last})
	}
}

func TestDrawnMatchGoesToWhoMovedSecondMoreOften(t *testing.T) {
	for seed := range uint64(20) {
		progress, results := finish(t, Plan{Format: DoubleElimination, Players: 4, BestOf: 1 + 2*int(seed%2), Seed: seed}, allDrawn)
		surplus := map[[2]int]int{} // by round and player
		for game := range results {
			surplus[[2]int{game.Round, game.Players[0]}]--
			surplus[[2]int{game.Round, game.Players[1]}]++
		}
		for _, m := range progress.Meetings {
			equal(t, "winner's games as second mover less those as first", surplus[[2]int{m.Round, m.Advances}], 1)
		}
	}
}

func TestAWarningLastsForItsMatch(t *testing.T) {
	plan, results := Plan{Format: DoubleElimination, Players: 3, BestOf: 3, Warnings: true}, map[Game]Result{}
	played := map[[2]int]int{} // by round and player
	for pending := plan.Progress(results).Pending; len(pending) > 0; pending = plan.Progress(results).Pending {
		for _, game := range pending {
			result := Result{Points: [2]int{1, 1}}
			for mover, player := range game.Players {
				earlier := played[[2]int{game.Round, player}]
				equal(t, "forgiven", game.Forgiven[mover], player != 0 || earlier == 0)
				played[[2]int{game.Round, player}]++
				result.Overran[mover] = player == 0 && earlier == 0
			}
			results[game] = result
		}
	}
	equal(t, "a later match was played", len(results) >= 12, true)
}
