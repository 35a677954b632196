package proof

import (
	"errors"
	"fmt"
	"slices"
)

const largestBoard = 26

const (
	empty = iota
	attacker
	defender
)

type point struct{ x, y int }

var directions = []point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

type grid [largestBoard][largestBoard]byte

type checker struct {
	*Tree
	points map[string]point
	board  grid
	// checked holds the position at each node that has passed.
	checked map[int]grid
}

// Check returns nil if the tree proves a win. It tries every empty square as a defence.
func (t *Tree) Check() error {
	if t.Version != Version || t.Size < 5 || t.Size > largestBoard {
		return fmt.Errorf("it has version %d and size %d: want version %d, and a size from 5 to %d", t.Version, t.Size, Version, largestBoard)
	}
	c := checker{Tree: t, points: map[string]point{}, checked: map[int]grid{}}
	for i := range t.Size * t.Size {
		p := point{i % t.Size, i / t.Size}
		c.points[p.String()] = p
	}
	var threats []point
	for i, name := range slices.Concat(t.Attacker, t.Defender) {
		p, err := c.free(name)
		if err != nil {
			return err
		}
		switch {
		case i < len(t.Attacker):
			c.board[p.x][p.y] = attacker
		case c.makesFive(p, defender):
			return errors.New("the defender has five already")
		default:
			threats = c.defend(p, threats)
		}
	}
	return c.node(0, threats)
}

func (p point) String() string { return fmt.Sprintf("%c%d", 'a'+p.x, p.y+1) }

func (c *checker) holds(p point, stone byte) bool {
	return 0 <= p.x && p.x < c.Size && 0 <= p.y && p.y < c.Size && c.board[p.x][p.y] == stone
}

func (c *checker) free(name string) (point, error) {
	p, known := c.points[name]
	if !known || !c.holds(p, empty) {
		return p, fmt.Errorf("%.20q is no empty square", name)
	}
	return p, nil
}

func (c *checker) makesFiveAlong(p, d point, stone byte) bool {
	length := 1
	for sign := -1; sign <= 1; sign += 2 {
		for i := sign; c.holds(point{p.x + i*d.x, p.y + i*d.y}, stone); i += sign {
			length++
		}
	}
	return length == 5 || length > 5 && !c.Exact
}

func (c *checker) makesFive(p point, stone byte) bool {
	return c.holds(p, empty) && slices.ContainsFunc(directions, func(d point) bool { return c.makesFiveAlong(p, d, stone) })
}

// fivesThrough returns the empty squares that make a five on a line through a stone.
func (c *checker) fivesThrough(p point, stone byte) (fives []point) {
	for _, d := range directions {
		for sign := -1; sign <= 1; sign += 2 {
			end := p
			for c.holds(end, stone) {
				end = point{end.x + sign*d.x, end.y + sign*d.y}
			}
			if c.holds(end, empty) && c.makesFiveAlong(end, d, stone) {
				fives = append(fives, end)
			}
		}
	}
	return fives
}

// defend places a defender's stone. threats holds at least all squares where it could make a five.
func (c *checker) defend(p point, threats []point) []point {
	c.board[p.x][p.y] = defender
	return append(slices.Clip(threats), c.fivesThrough(p, defender)...)
}

// attack places an attacker's stone, which must leave the defender no five.
func (c *checker) attack(name string, threats []point) (p point, won bool, err error) {
	if p, err = c.free(name); err != nil || c.makesFive(p, attacker) {
		return p, err == nil, err
	}
	c.board[p.x][p.y] = attacker
	if slices.ContainsFunc(threats, func(threat point) bool { return c.makesFive(threat, defender) }) {
		return p, false, fmt.Errorf("after %s the defender makes five", name)
	}
	return p, false, nil
}

// node leaves the board changed. Each step down adds stones, so no tree can lead it in a circle.
func (c *checker) node(index int, threats []point) error {
	if index < 0 || index >= len(c.Nodes) {
		return fmt.Errorf("there is no node %d", index)
	}
	n, before := c.Nodes[index], c.board
	if at, seen := c.checked[index]; seen && at == before {
		return nil
	}
	if n.Move == "" {
		return c.fours(n.Fours, threats)
	}
	if _, won, err := c.attack(n.Move, threats); won || err != nil {
		return err
	}
	after, tried := c.board, 0
	for name, reply := range c.points {
		if c.board = after; !c.holds(reply, empty) {
			continue
		}
		var err error
		if next, listed := n.Replies[name]; listed {
			err = c.node(next, c.defend(reply, threats))
		} else {
			err = c.fours(n.Fours, c.defend(reply, threats))
		}
		if tried++; err != nil {
			return fmt.Errorf("%s %s: %w", n.Move, name, err)
		}
	}
	if tried == 0 {
		return errors.New("the board is full")
	}
	c.checked[index] = before
	return nil
}

func (c *checker) fours(moves []string, threats []point) error {
	for _, name := range moves {
		p, won, err := c.attack(name, threats)
		if won || err != nil {
			return err
		}
		switch fives := c.fivesThrough(p, attacker); len(fives) {
		case 0:
			return fmt.Errorf("%s makes no four", name)
		case 1:
			threats = c.defend(fives[0], threats)
		default:
			return nil
		}
	}
	return errors.New("the fours end without a win")
}
