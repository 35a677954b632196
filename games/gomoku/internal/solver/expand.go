package solver

import (
	"slices"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/repeatable"
)

// fewBreaks is how many are allowed in the wins by fours inside a larger search.
const fewBreaks = 1

// expandAttack makes the node of a position with the attacker to move.
func (p *prover) expandAttack(at path, hint plan.Plan) *node {
	b := p.board
	if win := p.fours.Find(b, p.attacker, fewBreaks); win != nil {
		return wonBy(plan.Fours(win))
	}
	if hint.Exists() && at.plies > 0 && p.trial.Wins(b, p.attacker, hint) {
		return wonBy(hint)
	}
	n := &node{proof: 1, disproof: 1, hint: hint}
	if block, threats := b.Fives(p.defender).First(); threats > 1 {
		return failed
	} else if threats == 1 {
		n.edges = []edge{{move: block, cost: 1, doubt: 1}}
		return n
	}
	first, hinted := p.firstMove(at, hint)
	if !hinted {
		if won := p.tryThreatSpace(at); won != nil {
			return won
		}
	}
	n.edges = p.attackEdges()
	for i := 0; hinted && i < len(n.edges); i++ {
		if e := &n.edges[i]; e.move == first {
			e.cost = 1
		} else {
			e.cost += hintLead
		}
	}
	return n
}

// firstMove returns a move that has won here or nearby.
func (p *prover) firstMove(at path, hint plan.Plan) (move rules.Square, known bool) {
	if p.Adviser != nil {
		if move, known = p.Adviser(p.board, p.attacker); known {
			return move, true
		}
	}
	if move, known = p.killers[at.attack]; !known && hint.Exists() {
		move, known = hint.Move(), true
	}
	return move, known && p.board.Empty().Has(move)
}

// attackEdges guesses each move's numbers from its shapes, its rating and the position's value.
// The constants are those of a few that solved the most test positions in little work.
func (p *prover) attackEdges() []edge {
	var (
		moves   [rules.Squares]rules.Square
		ratings [rules.Squares]int32
	)
	b, rater, count := p.board, p.eval.Rater(p.board, p.attacker, false), 0
	for square := range p.attacks().All() {
		if shapeCosts[b.Class(p.attacker, square)] > 0 {
			moves[count], ratings[count] = square, int32(rater.Rate(square))
			count++
		}
	}
	if count == 0 {
		return nil
	}
	const nearlyWon = 5 * eval.Logit / 2
	edges, top := make([]edge, count), slices.Max(ratings[:count])
	scale := max(0.25, min(50, repeatable.Exp(1.4*float64(nearlyWon-p.eval.Value(b, p.attacker))/eval.Logit)))
	for i, move := range moves[:count] {
		cost := min(500, 2+shapeCosts[b.Class(p.attacker, move)]*3/4+3*int(top-ratings[i])/eval.Logit)
		cost = max(1, int(float64(cost)*scale))
		edges[i] = edge{move: move, cost: int16(cost), doubt: int16(1 + 60/cost)}
	}
	return edges
}

var shapeCosts = func() (costs [shape.Classes]int) {
	for class := range costs {
		costs[class] = costOf(shape.Class(class).Shapes())
	}
	return costs
}()

// attacks returns the squares to look at. Against a three, only a four or a parry keeps the move.
func (p *prover) attacks() shape.Set {
	squares := *p.board.Empty()
	if p.board.DoubleFours(p.defender).Any() {
		squares = p.board.Parries(p.defender)
		squares.AddAll(p.board.Fours(p.attacker))
	}
	if p.allowed != nil {
		squares.Keep(p.allowed)
	}
	return squares
}

// hintLead is how much work a hinted move gets before the others have a turn.
const hintLead = 12

// tryThreatSpace is worth its time only near the root.
func (p *prover) tryThreatSpace(at path) *node {
	sequences := p.sequences
	if at.plies > 0 {
		sequences /= 15
	}
	if p.allowed != nil || at.plies > 2 || sequences < 2 {
		return nil
	}
	return p.winByThreatSpace(sequences, 1+sequences/150)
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
func (p *prover) expandDefence(at path, hint plan.Plan) *node {
	b := p.board
	if five, threats := b.Fives(p.attacker).First(); threats > 0 {
		return &node{proof: 1, disproof: 1, hint: hint, edges: []edge{{move: five, cost: int16(2 + at.plies/2), doubt: 1}}}
	}
	otherwise := plan.Fours(p.fours.Find(b, p.attacker, fewBreaks))
	if !otherwise.Exists() || p.fours.Find(b, p.defender, 0) != nil {
		return failed
	}
	replies, wins := p.trial.Zone(b, p.attacker, otherwise)
	if !wins {
		return failed
	}
	n := &node{proof: 1, disproof: 1, hint: hint, otherwise: otherwise}
	if b.Fours(p.defender).Any() {
		// A four that stands in the attacker's way is a defence, and no mere delay.
		n.delays = new(*b.Fours(p.defender))
		n.delays.RemoveAll(b.ClosedThrees(p.attacker))
		n.delays.Keep(&replies)
		replies.RemoveAll(n.delays)
	}
	n.addReplies(&replies, replyCost(at))
	return n
}

func replyCost(at path) int16 { return int16(1 + at.plies/4) }

func (n *node) addReplies(replies *shape.Set, cost int16) {
	_, count := replies.First()
	n.edges = slices.Grow(n.edges, count)
	for square := range replies.All() {
		n.edges = append(n.edges, edge{move: square, cost: cost, doubt: 1})
	}
}
