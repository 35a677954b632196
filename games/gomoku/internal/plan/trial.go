package plan

import (
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

// zone holds the squares on which one further stone of the defender's could spoil a win, and those on which two could.
type zone struct {
	one, two shape.Set
	// open says that two is the whole board, as it is for any win but one by fours.
	open bool
}

func (z *zone) add(squares *shape.Set) {
	z.one.AddAll(squares)
	z.two.AddAll(squares)
}

// Trial plays plans out against every defence. That costs far less than a search, and a plan for one position often wins in its neighbours.
type Trial struct {
	// ThreatsOnly fails a plan with any move that does not threaten a win by fours.
	ThreatsOnly bool

	spend func() bool
	// won serves the positions that the defender's fours reach in any order.
	won      [1 << 11]remembered
	board    *shape.Board
	attacker rules.Side
}

type remembered struct {
	key uint64
	one shape.Set
}

// NewTrial returns a trial that calls spend for each reply, and gives up if that says no.
func NewTrial(spend func() bool) *Trial { return &Trial{spend: spend} }

// Wins reports whether a plan wins for an attacker who is to move.
func (t *Trial) Wins(b *shape.Board, attacker rules.Side, p Plan) bool {
	_, wins := t.Zone(b, attacker, p)
	return wins
}

// Zone is Wins, and also returns the empty squares on which one more stone of the defender's could spoil the win.
func (t *Trial) Zone(b *shape.Board, attacker rules.Side, p Plan) (squares shape.Set, wins bool) {
	var z zone
	t.board, t.attacker = b, attacker
	wins = t.attack(p, &z)
	z.one.Keep(b.Empty())
	return z.one, wins
}

// Unanswered returns those of some replies that a plan, whose first move is on the board, does not beat.
func (t *Trial) Unanswered(b *shape.Board, attacker rules.Side, p Plan, replies shape.Set) (left shape.Set) {
	t.board, t.attacker = b, attacker
	for reply := range replies.All() {
		if !t.defend(p, reply, new(zone)) {
			left.Add(reply)
		}
	}
	return left
}

func (t *Trial) attack(p Plan, z *zone) bool {
	b, defender := t.board, t.attacker.Other()
	if fives := b.Fives(t.attacker); fives.Any() {
		z.add(fives)
		return true
	}
	if !p.Exists() || !b.Empty().Has(p.Move()) {
		return false
	}
	move := p.Move()
	if block, threats := b.Fives(defender).First(); threats > 1 || threats == 1 && block != move {
		return false
	}
	z.one.Add(move)
	z.two.Add(move)
	if b.DoubleFours(t.attacker).Has(move) {
		t.addDoubleFour(move, z)
		return true
	}
	b.Place(t.attacker, move)
	defer b.Undo()
	t.addNearFours(z)
	if five, n := b.Fives(t.attacker).First(); n > 0 {
		z.add(b.Fives(t.attacker))
		return t.defend(p, five, z)
	}
	return t.tryReplies(p, z)
}

// addDoubleFour needs no stone on the board, which halves the work of most trials.
func (t *Trial) addDoubleFour(move rules.Square, z *zone) {
	for direction := range shape.Directions {
		if t.board.Shapes(t.attacker, move).In(direction) >= shape.Four {
			fives, _ := t.board.Threat(t.attacker, move, direction)
			z.add(&fives)
		}
	}
	t.addNearFours(z)
}

func (t *Trial) addNearFours(z *zone) {
	z.one.AddAll(t.board.Fours(t.attacker.Other()))
	z.two.AddAll(t.board.ClosedThrees(t.attacker.Other()))
}

func (t *Trial) tryReplies(p Plan, z *zone) bool {
	key := prng.Derive(t.board.Key()+uint64(t.attacker), p.Step.hash+uint64(p.Symmetry))
	known := &t.won[key%uint64(len(t.won))]
	if z.open = true; known.key == key {
		z.one.AddAll(&known.one)
		return true
	}
	var pass zone
	if !t.attack(p.Otherwise(), &pass) || pass.open && t.ThreatsOnly {
		return false
	}
	own, replies := zone{one: pass.two}, pass.one
	if pass.open {
		own.one = *t.board.Empty()
	}
	// The listed replies are the likeliest to win.
	for _, r := range p.Step.Replies {
		reply := p.Symmetry.Apply(r.Move)
		if replies.Remove(reply); t.board.Empty().Has(reply) && !t.defend(p, reply, &own) {
			return false
		}
	}
	replies.Keep(t.board.Empty())
	for reply := range replies.All() {
		if !t.defend(p, reply, &own) {
			return false
		}
	}
	*known = remembered{key, own.one}
	z.one.AddAll(&own.one)
	return true
}

func (t *Trial) defend(p Plan, reply rules.Square, z *zone) bool {
	if !t.spend() {
		return false
	}
	t.board.Place(t.attacker.Other(), reply)
	defer t.board.Undo()
	return t.attack(p.After(t.board), z)
}
