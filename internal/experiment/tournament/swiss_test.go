package tournament

import "testing"

// The 2016 final's worked example numbers its players from 1.
func TestSwissExample(t *testing.T) {
	r := replay{}
	for player, points := range []int{8, 5, 4, 7, 8, 4, 10, 2} {
		r.Standings = append(r.Standings, Standing{Player: player, Points: points})
	}
	for player, opponents := range [][]int{{2, 7, 4}, {1, 8, 6}, {4, 5, 7}, {3, 6, 1}, {6, 3, 8}, {5, 4, 2}, {8, 1, 3}, {7, 2, 5}} {
		for _, opponent := range opponents {
			if player < opponent-1 {
				r.Meetings = append(r.Meetings, Meeting{Players: [2]int{player, opponent - 1}})
			}
		}
	}
	r.rankSwiss()
	equal(t, "tie-breaks", column(r.Standings, func(s Standing) int { return s.TieBreak }), []int{22, 14, 25, 16, 10, 20, 14, 23})
	equal(t, "ranks", ranks(r.Progress), []int{2, 5, 6, 4, 3, 7, 1, 8})
}

func TestSwissNeverRepeatsAMeetingOrABye(t *testing.T) {
	for players := 2; players <= 21; players++ {
		for seed := range uint64(3) {
			plan := Plan{Format: Swiss, Players: players, Pairs: 1, Rounds: MaxRounds(players), Seed: seed}
			progress, _ := finish(t, plan, byChance(seed))
			met, busy := history{}, map[[2]int]bool{}
			for _, m := range progress.Meetings {
				if met[m.Players] {
					t.Fatalf("%+v: %v meet again", plan, m.Players)
				}
				met.set(m.Players, true)
				busy[[2]int{m.Round, m.Players[0]}], busy[[2]int{m.Round, m.Players[1]}] = true, true
			}
			seats := plan.Rounds * (players + players%2)
			equal(t, "seats filled", []int{len(busy), 2 * len(progress.Meetings)}, []int{seats, seats})
		}
	}
}

func TestSwissPairsEqualScores(t *testing.T) {
	for seed := range uint64(10) {
		progress, _ := finish(t, Plan{Format: Swiss, Players: 16, Pairs: 1, Rounds: 3, Seed: seed}, lowerNumberWins)
		before := make([]int, 16)
		for _, m := range progress.Meetings {
			a, b := m.Players[0], m.Players[1]
			if before[a] != before[b] {
				t.Errorf("seed %d, round %d: %d points meet %d", seed, m.Round, before[a], before[b])
			}
			before[a], before[b] = before[a]+m.Points[0], before[b]+m.Points[1]
		}
		equal(t, "points", points(progress), before)
	}
}

func TestByeGoesToTheLowestWhoHasHadNone(t *testing.T) {
	met := history{}
	met.set([2]int{4, Bye}, true)
	met.set([2]int{0, 1}, true)
	equal(t, "pairing", met.pairRound([]int{0, 1, 2, 3, 4, Bye}, 0), [][2]int{{3, Bye}, {0, 2}, {1, 4}})

	progress, _ := finish(t, Plan{Format: Swiss, Players: 3, Pairs: 1, Rounds: 3}, allDrawn)
	equal(t, "two drawn meetings and a bye", points(progress), []int{8, 8, 8})
}

func TestSwissAvoidsADeadEnd(t *testing.T) {
	met, order := history{}, []int{0, 1, 2, 3, 4, 5}
	for _, players := range [][2]int{{0, 3}, {2, 5}, {4, 1}, {0, 5}, {2, 1}, {4, 3}} {
		met.set(players, true)
	}
	// The neighbours' pairing would leave the odd and the even as two triangles.
	equal(t, "last round", met.pairRound(order, 0), [][2]int{{0, 1}, {2, 3}, {4, 5}})
	equal(t, "with a round to come", met.pairRound(order, 1), [][2]int{{0, 1}, {2, 4}, {3, 5}})
}
