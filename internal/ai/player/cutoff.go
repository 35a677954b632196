package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/playout"
	"darkchess/mcts"
)

// Simulate runs random playouts. With early playout termination, each stops
// after a few plies and is evaluated once the captures that pay have been made:
// a long random game forgets most of what set its start apart.
func (g *evaluatedGame) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if !g.settings.Cutoff {
		return g.treeGame.Simulate(n, horizon)
	}
	if len(g.cutPlayouts) != n {
		g.cutPlayouts = make([]mcts.Playout[cdc.Move], n)
	}
	for i := range g.cutPlayouts {
		p := &g.cutPlayouts[i]
		if g.flipping {
			g.state.Flip(g.flipSquare, drawPiece(g.state.Revealable(), g.random))
		}
		p.Moves = g.playRandomly(p.Moves[:0])
		p.Value = valueOf(g.tactics.Score(0))
		for range p.Moves {
			p.Value = -p.Value
			g.state.Undo()
		}
		if g.flipping {
			g.state.Undo()
		}
		p.Moves = p.Moves[:min(horizon, len(p.Moves))]
	}
	return g.assumeWorstOfAll(g.cutPlayouts)
}

// playRandomly plays a playout's plies on the state.
func (g *evaluatedGame) playRandomly(played []cdc.Move) []cdc.Move {
	var buffer [cdc.MaxMoves]cdc.Move
	for len(played) < g.settings.CutoffPlies && !g.state.AtQuietLimit() && g.state.CanMove() {
		move := playout.RandomMove(g.state.AppendMoves(buffer[:0]), &g.state.Board().Squares, g.random, playout.Tails)
		if move.IsFlip() {
			g.state.Flip(move.To(), drawPiece(g.state.Revealable(), g.random))
		} else {
			g.state.Play(move)
		}
		played = append(played, move)
	}
	return played
}
