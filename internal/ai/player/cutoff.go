package player

import (
	"darkchess/cdc"
	"darkchess/mcts"
)

// Simulate runs random playouts. With early playout termination, each stops
// after a few plies and is evaluated once the captures that pay have been made:
// a long random game forgets most of what set its start apart.
func (g *guidedWalk) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if !g.knowledge.Cutoff {
		return g.walk.Simulate(n, horizon)
	}
	if len(g.cutPlayouts) != n {
		g.cutPlayouts = make([]mcts.Playout[cdc.Move], n)
	}
	for i := range g.cutPlayouts {
		p := &g.cutPlayouts[i]
		if g.flipping {
			g.line.Flip(g.flipSquare, drawPiece(g.line.Revealable(), g.random))
		}
		p.Moves = g.playRandomly(p.Moves[:0])
		p.Value = valueOf(g.tactics.Score(0))
		for range p.Moves {
			p.Value = -p.Value
			g.line.Undo()
		}
		if g.flipping {
			g.line.Undo()
		}
		p.Moves = p.Moves[:min(horizon, len(p.Moves))]
	}
	return g.assumeWorstOfAll(g.cutPlayouts)
}

// playRandomly plays a playout's plies on the line, with the baseline's policy:
// half of the time a capture if there is one, and otherwise any move.
func (g *guidedWalk) playRandomly(played []cdc.Move) []cdc.Move {
	var buffer [cdc.MaxMoves]cdc.Move
	for len(played) < g.knowledge.CutoffPlies && !g.line.Stalled() && g.line.CanMove() {
		moves := g.line.AppendCaptures(buffer[:0])
		if len(moves) == 0 || g.random.IntN(2) == 0 {
			moves = g.line.AppendFlips(g.line.AppendSteps(moves))
		}
		move := moves[g.random.IntN(len(moves))]
		if move.IsFlip() {
			g.line.Flip(move.To(), drawPiece(g.line.Revealable(), g.random))
		} else {
			g.line.Play(move)
		}
		played = append(played, move)
	}
	return played
}
