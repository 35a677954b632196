package solver

import (
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

const infinite = 1 << 30

// node is a position. Its numbers estimate the work to prove and to disprove the attacker's win.
type node struct {
	proof, disproof int
	edges           []edge
	// plan wins a proven node. Where the defender is to move, it begins with the move before.
	plan plan.Plan
	// hint is a plan that may nearly win, likewise.
	hint plan.Plan
	// The rest is for a node with the defender to move. otherwise wins after a pass.
	otherwise plan.Plan
	// delays are the defender's fours. They get edges only if the win against all else does not outlast them.
	delays *shape.Set
	// latest is the plan that last beat a reply.
	latest plan.Plan
}

var failed = &node{proof: infinite}

func wonBy(p plan.Plan) *node { return &node{disproof: infinite, plan: p} }

type edge struct {
	// to is nil until the move is tried. Meanwhile cost and doubt stand for its numbers.
	to *node
	// offered is the last sibling's plan that was tried after this reply.
	offered     *plan.Step
	move        rules.Square
	cost, doubt int16
}

// numbers returns the number that a node's mover wants to bring to zero, and then the other.
func (e *edge) numbers(attacking bool) (own, other int) {
	proof, disproof := int(e.cost), int(e.doubt)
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
	// killers holds the move that won after a set of the attacker's free moves. It often wins against other defences too.
	killers map[uint64]rules.Square
}

// path is how a node was reached.
type path struct {
	plies int
	// attack is a hash of the attacker's moves, without those that blocked a four.
	attack uint64
}

// prove searches from the board, with the attacker to move.
func (s *Solver) prove(allowed *shape.Set, mostNodes int, hint plan.Plan) *node {
	p := prover{s, map[uint64]*node{}, mostNodes, allowed, map[uint64]rules.Square{}}
	root := p.visit(path{}, hint)
	p.search(root, path{}, infinite, infinite)
	return root
}

func (p *prover) visit(at path, hint plan.Plan) *node {
	const nodeBytes, edgeBytes = 150, 24
	n := p.nodes[p.board.Key()]
	if n == nil {
		p.spend()
		if at.plies%2 == 0 {
			n = p.expandAttack(at, hint)
		} else {
			n = p.expandDefence(at, hint)
		}
		p.nodes[p.board.Key()] = n
		p.used += nodeBytes + edgeBytes*cap(n.edges)
	}
	return n
}

// search works below a node until one of its numbers, as [edge.numbers] orders them, reaches its limit.
func (p *prover) search(n *node, at path, ownLimit, otherLimit int) {
	attacking := at.plies%2 == 0
	for n.proof != 0 && n.disproof != 0 {
		best, own, second, other := n.renew(attacking)
		switch {
		case n.proof == 0 && attacking:
			p.closeAttack(n, at, best)
		case n.proof == 0:
			p.closeDefence(n, at)
		case own >= ownLimit || other >= otherLimit || p.stopped || len(p.nodes) >= p.mostNodes:
			return
		default:
			_, share := best.numbers(attacking)
			// Staying a little past the second best move saves switching back and forth.
			p.descend(n, best, at, otherLimit-other+share, min(ownLimit, second+second/4+1))
		}
	}
}

func (p *prover) descend(n *node, e *edge, at path, ownLimit, otherLimit int) {
	next := path{at.plies + 1, at.attack}
	defer p.board.Undo()
	if at.plies%2 == 0 {
		if !p.board.Fives(p.defender).Any() {
			next.attack ^= shape.StoneKey(p.attacker, e.move)
		}
		if p.board.Place(p.attacker, e.move); e.to == nil && n.hint.Begins(e.move) {
			e.to = p.visit(next, n.hint)
		} else if e.to == nil {
			e.to = p.visit(next, plan.Plan{})
		}
		p.search(e.to, next, ownLimit, otherLimit)
		return
	}
	if p.board.Place(p.defender, e.move); e.to == nil {
		e.to = p.visit(next, n.hint.After(p.board))
	}
	if e.to.proof != 0 && e.offered != n.latest.Step {
		if e.offered = n.latest.Step; p.trial.Wins(p.board, p.attacker, n.latest) {
			e.to = wonBy(n.latest)
		}
	}
	if p.search(e.to, next, ownLimit, otherLimit); e.to.proof == 0 && len(e.to.plan.Step.Replies) > 0 {
		n.latest = e.to.plan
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
	return best, own, second, other
}

func (p *prover) closeAttack(n *node, at path, best *edge) {
	if !p.board.Fives(p.defender).Any() {
		p.killers[at.attack] = best.move
	}
	n.plan, n.edges = best.to.plan.From(best.move), nil
}

// closeDefence gives a node its plan once all its edges are won, or else opens it again for the fours that spoil that plan.
func (p *prover) closeDefence(n *node, at path) {
	last := p.board.Stones()[len(p.board.Stones())-1].Square
	if p.board.Fives(p.attacker).Any() {
		n.plan, n.edges = plan.New(last, n.edges[0].to.plan, nil), nil
		return
	}
	replies := make([]plan.Reply, len(n.edges))
	for i, e := range n.edges {
		replies[i] = plan.Reply{Move: e.move, Next: e.to.plan}
	}
	n.plan = plan.New(last, n.otherwise, replies)
	if n.delays != nil {
		if left := p.trial.Unanswered(p.board, p.attacker, n.plan, *n.delays); left.Any() {
			n.delays.RemoveAll(&left)
			n.addReplies(&left, replyCost(at))
			n.hint = n.plan
			n.renew(false)
			return
		}
	}
	n.edges = nil
}
