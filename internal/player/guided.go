package player

import (
	"fmt"
	"io"

	"darkchess/cdc"
	"darkchess/internal/endgame"
	"darkchess/internal/eval"
	"darkchess/internal/line"
	"darkchess/internal/negascout"
	"darkchess/internal/playout"
	"darkchess/internal/prng"
	"darkchess/mcts"
)

// guidedWalk is a walk with the evaluation and what rests on it: an
// [mcts.Evaluator]. Its values are for the points of the side to move at the root.
type guidedWalk struct {
	*walk
	knowledge Knowledge
	edition   string
	goal      negascout.Goal

	// line follows the walk's game, which stays the judge of draws in the tree.
	line    *line.Line
	tactics *negascout.Search
	tables  *endgame.Tables // or nil
	random  *prng.Stream

	// rootMoves, unless nil, are the only moves searched at the root.
	rootMoves []cdc.Move
	rootLen   int

	scores      [cdc.MoveSpace]negascout.Score
	cutPlayouts []mcts.Playout[cdc.Move]
}

// tacticsTableBits gives 2 MB, which mostly stays in the processor's cache.
const tacticsTableBits = 16

func newGuidedWalk(w *walk, knowledge Knowledge, log io.Writer) (*guidedWalk, error) {
	weights, err := eval.Load(knowledge.Weights)
	if err != nil {
		return nil, err
	}
	g := &guidedWalk{walk: w, knowledge: knowledge}
	if knowledge.Weights != "" {
		g.edition = fmt.Sprintf("+weights.%08x", weights.Checksum())
	}
	if knowledge.Tables {
		if digest, found := endgame.Digest(knowledge.TablesFolder); found {
			g.edition += fmt.Sprintf("+tables.%08x", digest)
		}
		g.tables = endgame.New(knowledge.TablesFolder, func(err error) { fmt.Fprintln(log, "warning:", err) })
	}
	g.line = line.New(eval.New(weights), g.tables)
	g.tactics = negascout.New(g.line, tacticsTableBits)
	return g, nil
}

func (g *guidedWalk) newGame(random *prng.Stream) {
	g.random, g.worth = random, g.pointsWorth
	g.tactics.Clear()
	if g.tables != nil {
		g.tables.Clear()
	}
}

// begin follows [walk.begin].
func (g *guidedWalk) begin() {
	g.goal = negascout.Goal{Side: g.us, DrawPoints: float32(g.knowledge.DrawPoints)}
	g.rootLen, g.rootMoves = g.game.Len(), nil
	g.line.Begin(g.game)
	g.tactics.Begin(g.goal)
}

func (g *guidedWalk) AppendMoves(moves []cdc.Move) []cdc.Move {
	if g.rootMoves != nil && g.game.Len() == g.rootLen {
		return append(moves, g.rootMoves...)
	}
	return g.line.AppendSteps(g.line.AppendCaptures(moves))
}

func (g *guidedWalk) Play(move cdc.Move) {
	g.walk.Play(move)
	g.line.Play(move)
}

func (g *guidedWalk) Undo() {
	g.walk.Undo()
	g.line.Undo()
}

// maxTacticsDepth ends the deepening where the game ends sooner than the nodes.
const maxTacticsDepth = 12

// Evaluate follows each move's captures. With tactics it searches deeper and
// deeper for a number of positions, so a quiet ending gets more plies than a melee.
func (g *guidedWalk) Evaluate(moves []cdc.Move, values []float64) {
	margin := negascout.Score(g.knowledge.TacticsMargin * float64(negascout.MaxScore))
	limit := g.tactics.Nodes() + g.knowledge.TacticsNodes
	for depth := 1; depth == 1 || g.knowledge.Tactics && depth <= maxTacticsDepth && g.tactics.Nodes() < limit; depth++ {
		g.tactics.ScoreMoves(depth, margin, func(move cdc.Move, score negascout.Score) { g.scores[move] = score })
	}
	for i, move := range moves {
		values[i], _ = g.assumeWorst(valueOf(g.scores[move]))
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
