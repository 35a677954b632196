package rules

// Move is a step, or a whole chain of jumps.
type Move struct {
	From, To, Captured Set
	// turns holds each jump's index in steps, in two bits, the last one lowest.
	turns uint32
}

// Path returns the squares that the piece visits.
func (m Move) Path() []Set {
	if m.Captured == 0 {
		return []Set{m.From, m.To}
	}
	path := []Set{m.From}
	for left := m.Captured.Len() - 1; left >= 0; left-- {
		path = append(path, path[len(path)-1].shift(2*steps[m.turns>>(2*left)&3]))
	}
	return path
}

// movers returns the pieces of the side to move that may go in the direction of steps[direction].
func (p *Position) movers(direction int) Set {
	if direction/2 == int(p.Turn) {
		return p.Pieces[p.Turn]
	}
	return p.Pieces[p.Turn] & p.Kings
}

// Jumpers returns the pieces of the side to move that can capture.
func (p *Position) Jumpers() (jumpers Set) {
	empty, prey := p.Empty(), p.Pieces[p.Turn.Other()]
	for direction, step := range steps {
		jumpers |= (empty.shift(-step) & prey).shift(-step) & p.movers(direction)
	}
	return jumpers
}

// AppendMoves appends the legal moves: the captures if there are any, and else the steps.
// Two chains that take the same pieces in another order are two moves.
func (p *Position) AppendMoves(moves []Move) []Move {
	if jumpers := p.Jumpers(); jumpers != 0 {
		for ; jumpers != 0; jumpers &= jumpers - 1 {
			from := jumpers & -jumpers
			moves = p.appendJumps(moves, Move{From: from, To: from})
		}
		return moves
	}
	empty := p.Empty()
	for direction, step := range steps {
		for targets := p.movers(direction).shift(step) & empty; targets != 0; targets &= targets - 1 {
			to := targets & -targets
			moves = append(moves, Move{From: to.shift(-step), To: to})
		}
	}
	return moves
}

// appendJumps continues a chain as far as it goes. A man stays a man until the move
// has ended, so the crown row stops it.
func (p *Position) appendJumps(moves []Move, chain Move) []Move {
	empty, prey, before := p.Empty()|chain.From, p.Pieces[p.Turn.Other()]&^chain.Captured, len(moves)
	for direction, step := range steps {
		over := chain.To.shift(step) & prey
		if to := over.shift(step) & empty; to != 0 && p.movers(direction)&chain.From != 0 {
			moves = p.appendJumps(moves, Move{chain.From, to, chain.Captured | over, chain.turns<<2 | uint32(direction)})
		}
	}
	if len(moves) == before {
		return append(moves, chain)
	}
	return moves
}

// Perft counts the sequences of depth moves. It knows no rule about repetition.
func (p *Position) Perft(depth int) (count uint64) {
	if depth <= 0 {
		return 1
	}
	var room [32]Move
	moves := p.AppendMoves(room[:0])
	if depth == 1 {
		return uint64(len(moves))
	}
	for _, move := range moves {
		next := p.After(move)
		count += next.Perft(depth - 1)
	}
	return count
}
