package proof

import (
	"errors"
	"fmt"
)

// zone, or relevance zone, says where further stones of the defender's could spoil a win. The win
// stands, move for move, with a further stone outside the set one. It stands with two such stones,
// unless both are in the set two, which includes one.
//
// So if the attacker wins after a pass, that win answers every reply outside its set one.
type zone struct{ one, two set }

func (z *zone) add(p Point) {
	z.one.add(p)
	z.two.add(p)
}

func (z *zone) addAll(other *zone) {
	z.one.addAll(&other.one)
	z.two.addAll(&other.two)
}

var everywhere = func() (s set) {
	for i := range s {
		s[i] = ^s[i]
	}
	return s
}()

// visit is a step and a position, as that step would name its stones.
type visit struct {
	step   int32
	stones [2]set
}

type verdict struct {
	zone
	symmetry Symmetry
}

type checker struct {
	reader
	// passed holds the visits that took much work, and recent some that took a little.
	passed, recent map[visit]*verdict
	work           int
}

// Check returns nil if a claim holds against every defence.
func (p *Proof) Check(claim Claim) error {
	c := checker{reader: p.newReader(), passed: map[visit]*verdict{}, recent: map[visit]*verdict{}}
	if err := c.setUp(claim); err != nil {
		return err
	}
	return c.attack(c.move(claim.Start), claim.Start, new(zone))
}

// attack checks a move and the step that holds after it, and adds to their zone.
// Each call adds a stone, so no proof can lead it in a circle.
func (c *checker) attack(move Point, at Link, z *zone) error {
	c.work++
	if five := c.five(attacker); five != none {
		z.add(five)
		return nil
	}
	if move == none {
		return errors.New("the moves end without a win")
	}
	if !c.empty.has(move) {
		return fmt.Errorf("%q is no empty square", c.Name(move))
	}
	z.add(move)
	c.put(move, attacker)
	defer c.take(move, attacker)
	if c.five(defender) != none {
		return fmt.Errorf("after %s the defender makes five", c.Name(move))
	}
	c.addNearFours(z)
	if five := c.five(attacker); five != none {
		// Any reply but the block loses at once.
		z.add(five)
		return c.defend(move, at, five, z)
	}
	return c.remember(move, at, z)
}

// addNearFours adds the squares on which one or two more stones would let the defender make five.
func (c *checker) addNearFours(z *zone) {
	for _, w := range c.twos {
		for i, held := 0, w.holds(defender); i < len(w.points) && held > 0; i++ {
			if z.two.add(w.points[i]); held > 2 {
				z.one.add(w.points[i])
			}
		}
	}
}

// remember is tryReplies, unless that has passed before.
func (c *checker) remember(move Point, at Link, z *zone) error {
	const little, much, mostRecent = 30, 3000, 1 << 15
	v := visit{at.Step, c.stones[at.Symmetry]}
	known := c.recent[v]
	if known == nil {
		known = c.passed[v]
	}
	if known != nil {
		if z.addAll(&known.zone); known.symmetry != at.Symmetry {
			*z = zone{everywhere, everywhere}
		}
		return nil
	}
	var own zone
	began := c.work
	if err := c.tryReplies(move, at, &own); err != nil {
		return err
	}
	z.addAll(&own)
	if c.work-began >= much {
		c.passed[v] = &verdict{own, at.Symmetry}
	} else if c.work-began >= little {
		if len(c.recent) == mostRecent {
			clear(c.recent)
		}
		c.recent[v] = &verdict{own, at.Symmetry}
	}
	return nil
}

// tryReplies tries the listed replies, and all others but those that the win after a pass answers.
func (c *checker) tryReplies(move Point, at Link, z *zone) error {
	if c.empty == (set{}) {
		return errors.New("the board is full")
	}
	var pass zone
	step := &c.Steps[at.Step]
	if next := step.Otherwise.within(at); c.attack(c.move(next), next, &pass) != nil {
		pass = zone{everywhere, everywhere}
	}
	// A reply that is not tried is one further stone already, so each bound is one stone tighter.
	z.one.addAll(&pass.two)
	z.two = everywhere
	replies := pass.one
	for _, listed := range step.Replies {
		replies.add(c.images[at.Symmetry][listed.Move])
	}
	for reply := range replies.all() {
		if !c.empty.has(reply) {
			continue
		}
		if err := c.defend(move, at, reply, z); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) defend(move Point, at Link, reply Point, z *zone) error {
	c.put(reply, defender)
	answer, next := c.answer(at, reply)
	err := c.attack(answer, next, z)
	if c.take(reply, defender); err != nil {
		return fmt.Errorf("%s %s: %w", c.Name(move), c.Name(reply), err)
	}
	return nil
}

// setUp puts a claim's stones on an empty board.
func (r *reader) setUp(claim Claim) error {
	for side, stones := range [][]Point{claim.Attacker, claim.Defender} {
		for _, point := range stones {
			if !r.empty.has(point) {
				return fmt.Errorf("%q is no empty square", r.Name(point))
			}
			r.put(point, side)
		}
	}
	for _, w := range r.fours[defender] {
		if w.holds(defender) == 5 && r.wins(w, defender) {
			return errors.New("the defender has five already")
		}
	}
	return nil
}
