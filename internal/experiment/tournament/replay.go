package tournament

import "darkchess/internal/base/prng"

// replay walks through a tournament's games in order. Until it ends, Standings
// is indexed by player.
type replay struct {
	Progress
	plan    Plan
	results map[Game]Result
	lots    *prng.Stream
}

// play books a game of m, in which m.Players[first] moves first. It reports
// false if the game has no result yet, and makes it pending.
func (r *replay) play(m *Meeting, board, first int) bool {
	game := Game{Round: m.Round, Players: [2]int{m.Players[first], m.Players[1-first]}, Board: board}
	if r.plan.Warnings {
		game.Forgiven = [2]bool{!m.Warned[first], !m.Warned[1-first]}
	}
	result, known := r.results[game]
	if !known {
		r.Pending = append(r.Pending, game)
		return false
	}
	for mover, player := range game.Players {
		m.Points[mover^first] += result.Points[mover]
		m.Warned[mover^first] = m.Warned[mover^first] || result.Overran[mover]
		r.Standings[player].add(result.Points[mover])
	}
	return true
}

// meet books the round's boards between two players, each from both sides.
func (r *replay) meet(round int, players [2]int) {
	m := Meeting{Round: round, Players: players, Advances: Bye}
	for pair := range r.plan.Pairs {
		board := (round-1)*r.plan.Pairs + pair
		r.play(&m, board, 0)
		r.play(&m, board, 1)
	}
	r.Meetings = append(r.Meetings, m)
}

// drawLots returns the players in a random order.
func (r *replay) drawLots() []int {
	players := make([]int, r.plan.Players)
	for i := range players {
		players[i] = i
	}
	prng.Shuffle(r.lots, players)
	return players
}
