package search

import "darkchess/games/gomoku/internal/rules"

type bound uint8

const (
	lower bound = 1 << iota
	upper
)

// entry is what a search found in a position. A win's distance counts from that position.
type entry struct {
	key   uint64
	score int16
	depth int16
	move  rules.Square
	bound bound
	age   uint8
}

const entryBytes = 16

// table is a hash table with two entries to a bucket.
type table struct {
	buckets [][2]entry
	age     uint8
}

// find returns a position's entry, or else the one that it should replace.
func (t *table) find(key uint64) *entry {
	bucket := &t.buckets[key>>32*uint64(len(t.buckets))>>32]
	a, b := &bucket[0], &bucket[1]
	if a.key == key || b.key != key && t.worth(a) <= t.worth(b) {
		return a
	}
	return b
}

func (t *table) worth(e *entry) int { return int(e.depth) - 2*onePly*int(t.age-e.age) }

func (t *table) store(key uint64, score, depth int, move rules.Square, b bound) {
	e := t.find(key)
	if move == noMove && e.key == key {
		move = e.move
	}
	*e = entry{key, int16(score), int16(depth), move, b, t.age}
}

// settles reports whether the entry's score, as it stands at some ply, answers a search.
func (e *entry) settles(alpha, beta, depth, ply int) (score int, settled bool) {
	score = shifted(int(e.score), -ply)
	deep := int(e.depth) >= depth
	return score, e.bound&lower != 0 && score >= beta && (deep || score >= Won) || e.bound&upper != 0 && score <= alpha && (deep || score <= -Won)
}

// shifted brings a win or a loss some plies nearer.
func shifted(score, plies int) int {
	switch {
	case score >= Won:
		return score + plies
	case score <= -Won:
		return score - plies
	}
	return score
}
