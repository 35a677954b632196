package solver

import "darkchess/games/connect4/internal/rules"

// Rows count from 1, so the bottom row is odd.
const (
	oddRows  = rules.Bottom * 0b010101
	evenRows = rules.Bottom * 0b101010
)

// boundByFollowUp returns an upper bound of the score, from a plan of the other side that
// needs no search: it answers each stone on top of it. Columns that would leave it no
// answer at the end are paired, and a first stone in one is answered in its partner.
// So the mover gets at most the playable cells, and every second cell above them.
// These are the claimeven and baseinverse rules of Allis (1988).
func boundByFollowUp(p rules.Position, threats rules.Set, stones int) int {
	const none = rules.Cells
	playable, free := p.Playable(), rules.Board&^p.All
	// The follower gets the even rows. Nothing above one of its threats there is ever played.
	claimed := free & evenRows &^ playable
	reach := (playable | free&oddRows) &^ above(threats&claimed)
	if stones%2 == 0 {
		switch {
		case (p.Own | reach).HasFour():
			return none
		case (p.Other() | claimed).HasFour():
			return -1
		}
		return 0
	}
	// One column has no partner. If the follower has a threat on an odd row there, it
	// takes that column's odd rows, and the mover must in the end play below the threat.
	for odd := threats & oddRows &^ playable; odd != 0; odd &= odd - 1 {
		column, below := rules.Column(odd.Column()), odd&-odd-1
		if !(p.Own | reach&^column | (playable|free&evenRows)&column&below).HasFour() {
			return -1
		}
	}
	return none
}

// above returns the cells that lie above any of some cells, in the same column.
func above(cells rules.Set) rules.Set {
	const tops = rules.Bottom << rules.Rows
	// Subtracting changes each column up to its lowest bit, and the spare top bit stops the borrow.
	marked := cells | tops
	return rules.Board &^ (marked ^ (marked - rules.Bottom))
}
