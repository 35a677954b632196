package solver

import (
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

const infinite = 1 << 30

// node is a position. Its numbers estimate the work to prove and to disprove the attacker's win.
type node struct {
	proof, disproof int
	edges           []edge
	// fours win at once if the attacker is to move, and else after any reply that has no edge.
	fours []rules.Square
	// height is about the length of a proven win.
	height int
}

func wonBy(fours []rules.Square) *node {
	return &node{disproof: infinite, fours: fours, height: 2 * len(fours)}
}

type edge struct {
	// to is nil until the move is tried. Meanwhile cost stands for its proof number.
	to   *node
	move rules.Square
	cost int32
}

// numbers returns the number that a node's mover wants to bring to zero, and then the other.
func (e *edge) numbers(attacking bool) (own, other int) {
	proof, disproof := int(e.cost), 1
	if e.to != nil {
		proof, disproof = e.to.proof, e.to.disproof
	}
	if attacking {
		return proof, disproof
	}
	return disproof, proof
}

// prover is one depth-first proof-number search (Nagai, 2002). Stones only come, so there are no cycles.
type prover struct {
	*Solver
	nodes     map[uint64]*node
	mostNodes int
	// allowed, unless nil, holds the attacker's only free moves.
	allowed *shape.Set
	// hints holds the move that won after a set of the attacker's free moves. It often wins against other defences too.
	hints map[uint64]rules.Square
}

// path is how a node was reached.
type path struct {
	plies int
	// plan is a hash of the attacker's moves, without those that blocked a four.
	plan uint64
}

// prove searches from the board, with the attacker to move.
func (s *Solver) prove(allowed *shape.Set, mostNodes int) *node {
	p := prover{s, map[uint64]*node{}, mostNodes, allowed, map[uint64]rules.Square{}}
	root := p.visit(path{})
	p.search(root, path{}, infinite, infinite)
	return root
}

func (p *prover) visit(at path) *node {
	const nodeBytes, edgeBytes = 150, 16
	n := p.nodes[p.board.Key()]
	if n == nil {
		p.spend()
		if at.plies%2 == 0 {
			n = p.expandAttack(at)
		} else {
			n = p.expandDefence(at)
		}
		p.nodes[p.board.Key()] = n
		p.used += nodeBytes + edgeBytes*cap(n.edges)
	}
	return n
}

// search works below a node until one of its numbers, as [edge.numbers] orders them, reaches its limit.
func (p *prover) search(n *node, at path, ownLimit, otherLimit int) {
	attacking, mover := at.plies%2 == 0, p.attacker^rules.Side(at.plies%2)
	for n.proof != 0 && n.disproof != 0 {
		best, own, second, other := n.renew(attacking)
		if attacking && own == 0 && !p.isForced(mover) {
			p.hints[at.plan] = best.move
		}
		if own >= ownLimit || other >= otherLimit || p.stopped || len(p.nodes) >= p.mostNodes {
			return
		}
		next := path{at.plies + 1, at.plan}
		if attacking && !p.isForced(mover) {
			next.plan ^= shape.StoneKey(mover, best.move)
		}
		_, share := best.numbers(attacking)
		p.board.Place(mover, best.move)
		if best.to == nil {
			best.to = p.visit(next)
		}
		// Staying a little past the second best move saves switching back and forth.
		p.search(best.to, next, otherLimit-other+share, min(ownLimit, second+second/4+1))
		p.board.Remove(mover, best.move)
	}
}

// renew sets a node's numbers from its edges. It returns the best edge, the mover's number there
// and at the second best, and the other number.
func (n *node) renew(attacking bool) (best *edge, own, second, other int) {
	own, second = infinite, infinite
	for i := range n.edges {
		e := &n.edges[i]
		x, y := e.numbers(attacking)
		if x < own {
			best, own, second = e, x, own
		} else {
			second = min(second, x)
		}
		other = min(other+y, infinite-1)
	}
	if own == 0 {
		other = infinite
	}
	if n.proof, n.disproof = own, other; !attacking {
		n.proof, n.disproof = other, own
	}
	switch {
	case n.proof != 0:
	case attacking:
		n.edges, n.height = []edge{*best}, best.to.height+1
	default:
		n.height = n.longestDefence().to.height + 1
	}
	return best, own, second, other
}

func (n *node) longestDefence() edge {
	longest := n.edges[0]
	for _, e := range n.edges {
		if e.to.height > longest.to.height {
			longest = e
		}
	}
	return longest
}
