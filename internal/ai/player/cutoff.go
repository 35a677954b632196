package player

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/repeatable"
	"darkchess/mcts"
)

// Simulate runs playouts that follow the policy. With early playout termination, each is judged
// after a few plies: a long random game forgets most of what set its start apart.
func (g *guidedGame) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if len(g.playouts) != n {
		g.playouts = make([]mcts.Playout[cdc.Move], n)
	}
	for i := range g.playouts {
		p, start := &g.playouts[i], len(g.path)
		for p.Moves = p.Moves[:0]; !g.settings.Cutoff || len(p.Moves) < g.settings.CutoffPlies; {
			if g.AwaitsChance() {
				g.Play(outcomeOf(drawPiece(g.state.Revealable(), g.random)))
			}
			if _, over := g.Outcome(); over {
				g.plies += len(p.Moves)
				break
			}
			p.Moves = append(p.Moves, g.drawMove())
			g.Play(p.Moves[len(p.Moves)-1])
		}
		if p.Value = g.Judge(-1, 1); len(p.Moves)%2 == 1 {
			p.Value = -p.Value
		}
		for len(g.path) > start {
			g.Undo()
		}
		p.Moves = p.Moves[:min(horizon, len(p.Moves))]
	}
	return g.playouts
}

// drawMove draws by the policy, sharpened: a playout has no second try after a bad move.
func (g *guidedGame) drawMove() cdc.Move {
	const sharpness = 3.0 / eval.LogitScale
	var (
		buffer [cdc.MaxMoves]cdc.Move
		upTo   [cdc.MaxMoves]float32
		total  float32
	)
	moves := g.state.AppendMoves(buffer[:0])
	logits := g.logits[:len(moves)]
	g.state.Rate(logits, moves)
	best := slices.Max(logits)
	for i, logit := range logits {
		total += repeatable.RoughExp(sharpness * float32(logit-best))
		upTo[i] = total
	}
	drawn, _ := slices.BinarySearch(upTo[:len(moves)-1], float32(g.random.Float64())*total)
	return moves[drawn]
}
