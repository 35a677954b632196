package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/mcts"
)

// evaluatedGame is a treeGame with the evaluation and what rests on it: an
// [mcts.Evaluator]. Its values are for the points of the side to move at the root.
type evaluatedGame struct {
	*treeGame
	settings Knowledge
	goal     negascout.Goal

	// state follows the treeGame's, which stays the judge of draws in the tree.
	state   *gamestate.State
	tactics *negascout.Search

	// rootMoves, unless nil, are the only moves searched at the root.
	rootMoves []cdc.Move
	rootLen   int

	// sampled is the work, in playouts, that this ply has spent on predicting the opponent.
	sampled int

	scores      [cdc.MoveSpace]negascout.Score
	cutPlayouts []mcts.Playout[cdc.Move]
}

func newEvaluatedGame(t *treeGame, settings Knowledge, state *gamestate.State) *evaluatedGame {
	return &evaluatedGame{treeGame: t, settings: settings, state: state, tactics: negascout.New(state, negascout.Short())}
}

// The search looks for these at run time, so a wrong signature would only turn one off.
var _ interface {
	mcts.Evaluator[cdc.Move]
	mcts.Chancy[cdc.Move]
	mcts.Bounded
} = (*evaluatedGame)(nil)

func (g *evaluatedGame) newGame() {
	g.worth = g.pointsWorth
	g.tactics.Clear()
}

// begin follows [treeGame.begin] and [gamestate.State.Begin].
func (g *evaluatedGame) begin(goal negascout.Goal, rootMoves []cdc.Move) {
	g.goal, g.rootLen, g.rootMoves = goal, g.game.Len(), rootMoves
	g.tactics.Begin(goal)
}

func (g *evaluatedGame) AppendMoves(moves []cdc.Move) []cdc.Move {
	switch {
	case g.flipping:
		return g.treeGame.AppendMoves(moves)
	case g.rootMoves != nil && g.game.Len() == g.rootLen:
		return append(moves, g.rootMoves...)
	}
	return g.state.AppendMoves(moves)
}

func (g *evaluatedGame) Play(move cdc.Move) {
	if g.flipping {
		g.state.Flip(g.flipSquare, pieceOf(move))
	} else if !move.IsFlip() {
		g.state.Play(move)
	}
	g.treeGame.Play(move)
}

func (g *evaluatedGame) Undo() {
	if !g.flipping {
		g.state.Undo()
	}
	g.treeGame.Undo()
}

// maxTacticsDepth ends the deepening where the game ends sooner than the nodes.
const maxTacticsDepth = 12

// Evaluate follows each move's captures. With tactics it searches deeper and
// deeper for a number of positions, so a quiet ending gets more plies than a melee.
func (g *evaluatedGame) Evaluate(moves []cdc.Move, values []float64) {
	mover := gamestate.Mover(g.game.Position())
	if g.flipping {
		for i, outcome := range moves {
			g.state.Flip(g.flipSquare, pieceOf(outcome))
			values[i], _ = g.assumeWorst(-valueOf(g.tactics.Score(0)), mover)
			g.state.Undo()
		}
		return
	}
	margin := negascout.Score(g.settings.TacticsMargin * float64(negascout.MaxScore))
	limit := g.tactics.Nodes() + g.settings.TacticsNodes
	for depth := 1; depth == 1 || g.settings.Tactics && depth <= maxTacticsDepth && g.tactics.Nodes() < limit; depth++ {
		g.tactics.ScoreMoves(depth, margin, func(move cdc.Move, score negascout.Score) { g.scores[move] = score })
	}
	for i, move := range moves {
		values[i], _ = g.assumeWorst(valueOf(g.scores[move]), mover)
	}
}

func (g *evaluatedGame) pointsWorth(outcome playout.Outcome, lead int, side cdc.Color) float64 {
	winner := [...]cdc.Color{side.Opponent(), cdc.NoColor, side}[outcome-playout.Loss]
	if side == cdc.Black {
		lead = -lead
	}
	final := eval.Final(lead, winner)
	return valueOf(g.goal.Score(&final, side))
}

func valueOf(score negascout.Score) float64 { return float64(score) / float64(negascout.MaxScore) }
