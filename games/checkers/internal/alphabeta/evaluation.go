package alphabeta

import "darkchess/games/checkers/internal/rules"

// man is the unit of every evaluation here.
const man = 100

// Material is the sample player's evaluation. The course counts 20 for a man and 40 for a king.
func Material(p *rules.Position) int {
	worth := func(pieces rules.Set) int { return man * (pieces.Len() + (pieces & p.Kings).Len()) }
	return worth(p.Pieces[p.Turn]) - worth(p.Pieces[p.Turn.Other()])
}

// rowsFromHome[side][n] is the row that lies n rows before a side's men when they start.
var rowsFromHome = func() (rows [2][8]rules.Set) {
	for n := range 8 {
		rows[rules.Red][n], rows[rules.Black][n] = rules.Row(7-n), rules.Row(n)
	}
	return rows
}()

var centre = rules.Square(10) | rules.Square(11) | rules.Square(14) | rules.Square(15) |
	rules.Square(18) | rules.Square(19) | rules.Square(22) | rules.Square(23)

// Placement judges where the pieces stand: men guard the home row while the other side has
// men to crown, hold the centre, and advance as the board empties.
func Placement(p *rules.Position) int {
	all := (rules.Board &^ p.Empty()).Len()
	worth := func(side rules.Side) int {
		pieces, rows := p.Pieces[side], &rowsFromHome[side]
		men, kings := pieces&^p.Kings, pieces&p.Kings
		score := man*men.Len() + 140*kings.Len() + 4*(pieces&centre).Len()
		if (p.Pieces[side.Other()] &^ p.Kings).Len() > 1 {
			score += 9 * (men & rows[0]).Len()
		}
		advance := 0
		for n := 1; n < 7; n++ {
			advance += n * (men & rows[n]).Len()
		}
		return score + advance*(26-all)/6
	}
	lead := p.Pieces[p.Turn].Len() - p.Pieces[p.Turn.Other()].Len()
	// A lead counts for more after each exchange.
	return worth(p.Turn) - worth(p.Turn.Other()) + lead*(24-all)*4 + pursuit(p)
}

// Mobility judges what the pieces can do: the squares that they reach safely, and men
// that nothing can stop. Material counts as a ratio, which favours exchanges when ahead.
func Mobility(p *rules.Position) int {
	var reach [2]rules.Set
	for side := range rules.Side(2) {
		reach[side] = (p.Pieces[side].Ahead(side) | (p.Pieces[side] & p.Kings).Ahead(side.Other())) & p.Empty()
	}
	var material, freedom [2]int
	for side := range rules.Side(2) {
		other := side.Other()
		men := p.Pieces[side] &^ p.Kings
		material[side] = man*men.Len() + 135*(p.Pieces[side]&p.Kings).Len()
		// open grows back from the crown row, through squares that the other side does not reach.
		safe := p.Empty() &^ reach[other]
		open := rowsFromHome[side][7] & p.Empty()
		for range 3 {
			open |= open.Ahead(other) & safe
		}
		freedom[side] = 2*reach[side].Len() + 3*(reach[side]&safe).Len() + 18*(open.Ahead(other)&men).Len()
	}
	own, other := p.Turn, p.Turn.Other()
	lead := material[own] - material[other]
	return lead + lead*6*man/(material[own]+material[other]) + freedom[own] - freedom[other] + pursuit(p)
}

// pursuit draws the kings of the side with more pieces toward their prey. Without it they
// would wander until the game is drawn.
func pursuit(p *rules.Position) int {
	hunter, sign := p.Turn, 1
	if lead := p.Pieces[hunter].Len() - p.Pieces[hunter.Other()].Len(); lead == 0 {
		return 0
	} else if lead < 0 {
		hunter, sign = hunter.Other(), -1
	}
	closeness, near := 0, p.Pieces[hunter.Other()]
	for steps, kings := 0, p.Pieces[hunter]&p.Kings; kings != 0 && steps < 7; steps++ {
		near |= near.Ahead(rules.Red) | near.Ahead(rules.Black)
		closeness += (near & kings).Len() * min(1, steps)
	}
	return sign * 4 * closeness
}
