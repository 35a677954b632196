package solver

import (
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

func open(edges []edge) *node { return &node{proof: 1, disproof: 1, edges: edges} }
func failed() *node           { return &node{proof: infinite} }

// expandAttack makes the node of a position with the attacker to move.
func (p *prover) expandAttack(at path) *node {
	if fours := p.winByFours(p.attacker, fewBreaks); fours != nil {
		return wonBy(fours)
	}
	if block, threats := p.board.Fives(p.defender).First(); threats > 1 {
		return failed()
	} else if threats == 1 {
		return open([]edge{{move: block, cost: 1}})
	}
	if won := p.tryThreatSpace(at); won != nil {
		return won
	}
	squares := p.allowed
	if squares == nil {
		squares = p.board.Empty()
	}
	var edges []edge
	hint, hinted := p.hints[at.plan]
	for square := range squares.All() {
		cost := costOf(p.board.Shapes(p.attacker, square))
		switch {
		case cost == 0:
			continue
		case hinted && square == hint:
			cost = 1
		case hinted:
			cost += hintLead
		}
		edges = append(edges, edge{move: square, cost: int32(cost)})
	}
	return open(edges)
}

// hintLead is how much work a hinted move gets before the others have a turn.
const hintLead = 12

// tryThreatSpace is worth its time only near the root.
func (p *prover) tryThreatSpace(at path) *node {
	switch {
	case p.allowed != nil || at.plies > 2:
		return nil
	case at.plies == 0:
		return p.winByThreatSpace(3000, 20)
	}
	return p.winByThreatSpace(200, 2)
}

// costOf guesses the work to prove a win by a move with some shapes. It is zero for a move that is not tried.
func costOf(shapes shape.Shapes) int {
	lines, strong := shapes.Count(shape.Two), shapes.Count(shape.ClosedThree)
	if lines == 0 {
		return 0
	}
	cost := 16
	switch {
	case shapes.Count(shape.Four) > 0:
		cost = 13
	case shapes.Count(shape.Three) > 0:
		cost = 9
	case strong == 0:
		cost = 22
	}
	return max(2, cost-4*(lines-1)-2*max(0, strong-1))
}

// expandDefence makes the node of a position with the defender to move. The attacker must threaten to win by fours.
func (p *prover) expandDefence(at path) *node {
	b := p.board
	if five, threats := b.Fives(p.attacker).First(); threats > 0 {
		n := open([]edge{{move: five, cost: int32(2 + at.plies/2)}})
		n.fours = []rules.Square{five}
		return n
	}
	fours := p.winByFours(p.attacker, fewBreaks)
	if fours == nil || p.winByFours(p.defender, 0) != nil {
		return failed()
	}
	// A defence takes a square of those fours, or makes a four, now or with the blocks that they force.
	defences := *b.Fours(p.defender)
	p.playFours(p.attacker, fours, func(four rules.Square, fives shape.Set) {
		defences.Add(four)
		defences.AddAll(&fives)
		defences.AddAll(b.Fours(p.defender))
	})
	n := open(nil)
	for square := range defences.All() {
		n.edges = append(n.edges, edge{move: square, cost: int32(1 + at.plies/4)})
	}
	n.fours = fours
	return n
}
