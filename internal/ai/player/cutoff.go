package player

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/repeatable"
	"darkchess/mcts"
)

// Simulate runs playouts. With early playout termination, each follows the policy
// for a few plies and is then judged: a long random game forgets most of what set its start apart.
func (g *guidedGame) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if !g.settings.Cutoff {
		return g.simulateToTheEnd(n, horizon)
	}
	if len(g.playouts) != n {
		g.playouts = make([]mcts.Playout[cdc.Move], n)
	}
	for i := range g.playouts {
		p, start := &g.playouts[i], len(g.path)
		for p.Moves = p.Moves[:0]; len(p.Moves) < g.settings.CutoffPlies; {
			if g.AwaitsChance() {
				g.Play(outcomeOf(drawPiece(g.state.Revealable(), g.plain.random)))
			}
			if _, over := g.Outcome(); over {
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
	drawn, _ := slices.BinarySearch(upTo[:len(moves)-1], float32(g.plain.random.Float64())*total)
	return moves[drawn]
}

// simulateToTheEnd leaves the playouts to the plain game, which must first follow the path.
func (g *guidedGame) simulateToTheEnd(n, horizon int) []mcts.Playout[cdc.Move] {
	for _, move := range g.path {
		g.plain.Play(move)
		defer g.plain.Undo()
	}
	return g.plain.Simulate(n, horizon)
}

// pointsWorth is the plain game's [treeGame.worth] under the goal.
func (g *guidedGame) pointsWorth(outcome playout.Outcome, lead int, side cdc.Color) float64 {
	if side == cdc.Black {
		lead = -lead
	}
	return g.finalValue(lead, [...]cdc.Color{side.Opponent(), cdc.NoColor, side}[outcome-playout.Loss], side)
}
