package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/line"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/mcts"
)

// guidedWalk is a walk with the evaluation and what rests on it: an
// [mcts.Evaluator]. Its values are for the points of the side to move at the root.
type guidedWalk struct {
	*walk
	knowledge Knowledge
	goal      negascout.Goal

	// line follows the walk's game, which stays the judge of draws in the tree.
	line    *line.Line
	tactics *negascout.Search

	// rootMoves, unless nil, are the only moves searched at the root.
	rootMoves []cdc.Move
	rootLen   int

	// sampled is the work, in playouts, that this ply has spent on predicting the opponent.
	sampled int

	scores      [cdc.MoveSpace]negascout.Score
	cutPlayouts []mcts.Playout[cdc.Move]
}

func newGuidedWalk(w *walk, knowledge Knowledge, l *line.Line) *guidedWalk {
	return &guidedWalk{walk: w, knowledge: knowledge, line: l, tactics: negascout.New(l, negascout.Short())}
}

// The search looks for these at run time, so a wrong signature would only turn one off.
var _ interface {
	mcts.Evaluator[cdc.Move]
	mcts.Chancy[cdc.Move]
	mcts.Bounded
} = (*guidedWalk)(nil)

func (g *guidedWalk) newGame() {
	g.worth = g.pointsWorth
	g.tactics.Clear()
}

// begin follows [walk.begin] and [line.Line.Begin].
func (g *guidedWalk) begin(goal negascout.Goal, rootMoves []cdc.Move) {
	g.goal, g.rootLen, g.rootMoves = goal, g.game.Len(), rootMoves
	g.tactics.Begin(goal)
}

func (g *guidedWalk) AppendMoves(moves []cdc.Move) []cdc.Move {
	switch {
	case g.flipping:
		return g.walk.AppendMoves(moves)
	case g.rootMoves != nil && g.game.Len() == g.rootLen:
		return append(moves, g.rootMoves...)
	}
	return g.line.AppendMoves(moves)
}

func (g *guidedWalk) Play(move cdc.Move) {
	if g.flipping {
		g.line.Flip(g.flipSquare, pieceOf(move))
	} else if !move.IsFlip() {
		g.line.Play(move)
	}
	g.walk.Play(move)
}

func (g *guidedWalk) Undo() {
	if !g.flipping {
		g.line.Undo()
	}
	g.walk.Undo()
}

// maxTacticsDepth ends the deepening where the game ends sooner than the nodes.
const maxTacticsDepth = 12

// Evaluate follows each move's captures. With tactics it searches deeper and
// deeper for a number of positions, so a quiet ending gets more plies than a melee.
func (g *guidedWalk) Evaluate(moves []cdc.Move, values []float64) {
	mover := line.Mover(g.game.Position())
	if g.flipping {
		for i, outcome := range moves {
			g.line.Flip(g.flipSquare, pieceOf(outcome))
			values[i], _ = g.assumeWorst(-valueOf(g.tactics.Score(0)), mover)
			g.line.Undo()
		}
		return
	}
	margin := negascout.Score(g.knowledge.TacticsMargin * float64(negascout.MaxScore))
	limit := g.tactics.Nodes() + g.knowledge.TacticsNodes
	for depth := 1; depth == 1 || g.knowledge.Tactics && depth <= maxTacticsDepth && g.tactics.Nodes() < limit; depth++ {
		g.tactics.ScoreMoves(depth, margin, func(move cdc.Move, score negascout.Score) { g.scores[move] = score })
	}
	for i, move := range moves {
		values[i], _ = g.assumeWorst(valueOf(g.scores[move]), mover)
	}
}

func (g *guidedWalk) pointsWorth(outcome playout.Outcome, lead int, side cdc.Color) float64 {
	winner := [...]cdc.Color{side.Opponent(), cdc.NoColor, side}[outcome-playout.Loss]
	if side == cdc.Black {
		lead = -lead
	}
	final := eval.Final(lead, winner)
	return valueOf(g.goal.Score(&final, side))
}

func valueOf(score negascout.Score) float64 { return float64(score) / float64(negascout.MaxScore) }
