package tournament

import (
	"iter"
	"slices"
)

// longestSwiss bounds the search in [history.canFinish].
const longestSwiss = 10

// MaxRounds returns the most Swiss rounds that a field can play with no rematch
// and no second bye.
func MaxRounds(players int) int { return min(longestSwiss, players+players%2-1) }

func (r *replay) swiss() {
	met := history{}
	for round := 1; round <= r.plan.Rounds && len(r.Pending) == 0; round++ {
		order := r.drawLots()
		slices.SortStableFunc(order, func(a, b int) int { return byPoints(r.Standings[a], r.Standings[b]) })
		if len(order)%2 == 1 {
			order = append(order, Bye)
		}
		for _, players := range met.pairRound(order, r.plan.Rounds-round) {
			met.set(players, true)
			if players[1] != Bye {
				r.meet(round, players)
				continue
			}
			points := 2 * r.plan.Pairs * winPoints
			r.Standings[players[0]].Points += points
			r.Meetings = append(r.Meetings, Meeting{Round: round, Players: players, Points: [2]int{points, 0}, Advances: Bye})
		}
	}
	r.rankSwiss()
}

// rankSwiss ranks by points, then by the sum of the opponents' points.
func (r *replay) rankSwiss() {
	for _, m := range r.Meetings {
		if a, b := m.Players[0], m.Players[1]; b != Bye {
			r.Standings[a].TieBreak += r.Standings[b].Points
			r.Standings[b].TieBreak += r.Standings[a].Points
		}
	}
	rank(r.Standings, byPoints)
}

// history says which players have met, in either order. [Bye] is a player.
type history map[[2]int]bool

func (h history) set(players [2]int, met bool) {
	h[players], h[[2]int{players[1], players[0]}] = met, met
}

// pairRound returns the best pairing of order that leaves the later rounds one
// each. Without that look ahead, six players can be stuck after three rounds.
func (h history) pairRound(order []int, later int) [][2]int {
	for pairing := range h.pairings(order) {
		if h.canFinish(order, later) {
			return pairing
		}
	}
	panic("tournament: the previous round left this one no pairing")
}

// canFinish reports whether that many more rounds can be paired.
func (h history) canFinish(order []int, rounds int) bool {
	unmet := -1 // a player has not met itself
	for _, other := range order {
		if !h[[2]int{order[0], other}] {
			unmet++
		}
	}
	// By Dirac's theorem, a pairing exists while everyone has half the field left to meet.
	if rounds == 0 || unmet-(rounds-1) >= len(order)/2 {
		return true
	}
	for range h.pairings(order) {
		if h.canFinish(order, rounds-1) {
			return true
		}
	}
	return false
}

// pairings yields every way to pair order with no rematch, best first: the bye
// goes as low as it can, then each player from the top takes the nearest one.
// While a pairing is being yielded, h includes it.
func (h history) pairings(order []int) iter.Seq[[][2]int] {
	return func(yield func([][2]int) bool) {
		if len(order) == 0 {
			yield(nil)
			return
		}
		chooser, others := order[0], slices.All(order)
		if order[len(order)-1] == Bye {
			chooser, others = Bye, slices.Backward(order)
		}
		for _, other := range others {
			players := [2]int{chooser, other}
			if other == chooser || h[players] {
				continue
			}
			if chooser == Bye {
				players = [2]int{other, Bye}
			}
			if !h.extend(players, order, yield) {
				return
			}
		}
	}
}

// extend yields the pairings that include players, and reports whether to go on.
func (h history) extend(players [2]int, order []int, yield func([][2]int) bool) bool {
	h.set(players, true)
	defer h.set(players, false)
	rest := slices.DeleteFunc(slices.Clone(order), func(p int) bool { return p == players[0] || p == players[1] })
	for pairing := range h.pairings(rest) {
		if !yield(slices.Insert(pairing, 0, players)) {
			return false
		}
	}
	return true
}
