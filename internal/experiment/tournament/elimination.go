package tournament

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"darkchess/internal/base/prng"
)

// boardsPerRound is what a best of three needs: games one and two share a board.
const boardsPerRound = 2

// The brackets of [Meeting].
const (
	winnersBracket = "winners"
	losersBracket  = "losers"
	finalBracket   = "final"
)

func (r *replay) doubleElimination() {
	r.playBrackets()
	lasted := func(s Standing) int { return cmp.Or(s.Eliminated, math.MaxInt) }
	rank(r.Standings, func(a, b Standing) int { return cmp.Compare(lasted(b), lasted(a)) })
}

// playBrackets stops after the first round that has games pending.
func (r *replay) playBrackets() {
	round := 1
	unbeaten, beaten := r.knockOut(round, winnersBracket, r.firstRound())
	for len(unbeaten) > 1 && len(r.Pending) == 0 {
		round++
		var dropped []int
		unbeaten, dropped = r.knockOut(round, winnersBracket, unbeaten)
		beaten, _ = r.knockOut(round, losersBracket, beaten)
		if len(r.Pending) > 0 {
			return
		}
		round++
		slices.Reverse(dropped) // into the far half, which puts off rematches
		beaten, _ = r.knockOut(round, losersBracket, interleave(beaten, dropped))
	}
	if len(r.Pending) > 0 {
		return
	}
	round++
	finalists := [2]int{unbeaten[0], beaten[0]}
	winner, loser := r.match(round, finalBracket, finalists)
	if loser == unbeaten[0] { // its first loss, so the final is played again
		round++
		winner, loser = r.match(round, finalBracket, finalists)
	}
	if winner != Bye {
		r.Standings[loser].Eliminated = round
	}
}

// firstRound returns the field in an order drawn by lot, filled up to a power
// of two with byes, no two of which meet.
func (r *replay) firstRound() []int {
	size := 1 << bits.Len(uint(r.plan.Players-1))
	field := append(r.drawLots(), slices.Repeat([]int{Bye}, size-r.plan.Players)...)
	prng.Shuffle(r.lots, field[size/2:])
	return interleave(field[:size/2], field[size/2:])
}

func interleave(a, b []int) []int {
	var both []int
	for i := range a {
		both = append(both, a[i], b[i])
	}
	return both
}

// knockOut plays a match between each two neighbours in field.
func (r *replay) knockOut(round int, bracket string, field []int) (winners, losers []int) {
	for players := range slices.Chunk(field, 2) {
		winner, loser := r.match(round, bracket, [2]int(players))
		winners, losers = append(winners, winner), append(losers, loser)
		if bracket == losersBracket && loser != Bye {
			r.Standings[loser].Eliminated = round
		}
	}
	return winners, losers
}

// match returns the winner and the loser, or two byes while it is undecided.
func (r *replay) match(round int, bracket string, players [2]int) (winner, loser int) {
	if players[0] == Bye {
		players = [2]int{players[1], Bye}
	}
	m := Meeting{Round: round, Bracket: bracket, Players: players, Advances: players[0]}
	loser = Bye
	if players[1] != Bye {
		m.Advances = Bye
		if side, decided := r.decide(&m); decided {
			m.Advances, loser = players[side], players[1-side]
		}
	}
	if players[0] != Bye {
		r.Meetings = append(r.Meetings, m)
	}
	return m.Advances, loser
}

// decide books the games of a match and returns the index of its winner.
func (r *replay) decide(m *Meeting) (side int, decided bool) {
	// Both lots are always drawn, so that no other match's depend on this one's course.
	first, firstInThird := r.lots.IntN(2), r.lots.IntN(2)
	board := (m.Round - 1) * boardsPerRound
	decided = r.play(m, board, first)
	// Where warnings carry over, the second game must wait for the first.
	if (r.plan.BestOf > 1 || m.Bracket == finalBracket) && (decided || !r.plan.Warnings) {
		decided = r.play(m, board, 1-first) && decided
		if decided && min(m.Points[0], m.Points[1]) > 0 { // only two wins put a lead out of reach
			first = firstInThird
			decided = r.play(m, board+1, first)
		}
	}
	switch {
	case m.Points[0] > m.Points[1]:
		return 0, decided
	case m.Points[0] < m.Points[1]:
		return 1, decided
	}
	return 1 - first, decided // it moved second more often
}
