package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

// guidedGame is the game as the tree search sees it with the networks. Its values
// are for the points of the side to move at the root.
type guidedGame struct {
	settings Knowledge
	goal     negascout.Goal
	state    *gamestate.State
	// tactics judges a leaf, by a search of leafDepth and then of the captures.
	tactics   *negascout.Search
	leafDepth int
	random    *prng.Stream
	// plies counts those of playouts that ran to the end, which cost about as much as positions of the search.
	plies int

	// With trust, the opponent is taken for the baseline: see predicted.go.
	trust     float64
	predictor *hope.Predictor
	runner    *playout.Runner
	// predicted is the work, in playouts, that has gone into predictions. One of them runs up to mostPlayouts.
	predicted, mostPlayouts int
	isLate                  func() bool

	// rootMoves, unless nil, are the only moves searched at the root.
	rootMoves []cdc.Move
	// path holds the moves and outcomes since the root.
	path []cdc.Move

	logits   [cdc.MaxMoves]int32
	playouts []mcts.Playout[cdc.Move]
}

// The search looks for these at run time, so a wrong signature would only turn one off.
var _ interface {
	mcts.Game[cdc.Move]
	mcts.Judge
	mcts.Policy[cdc.Move]
	mcts.Transposing
	mcts.Chancy[cdc.Move]
	mcts.Bounded
	mcts.Predictable[cdc.Move]
} = (*guidedGame)(nil)

func newGuidedGame(settings Knowledge, state *gamestate.State, predictor *hope.Predictor) *guidedGame {
	config := negascout.Short()
	config.Quiescence = settings.Tactics
	return &guidedGame{settings: settings, state: state, predictor: predictor, tactics: negascout.New(state, config)}
}

// begin takes a state that is at the task's position, which may be the game's own.
func (g *guidedGame) begin(t *task, at *gamestate.State, threads int) {
	if g.goal, g.rootMoves, g.leafDepth, g.plies = t.goal, t.moves, 0, 0; at != g.state {
		g.state.Copy(at)
	}
	g.trust, g.predicted, g.mostPlayouts = t.trust, 0, t.budget.plyWork/predictionShare
	g.isLate = t.budget.isLate
	const growth = 3 // a ply of depth makes a leaf about this much dearer
	for work := threads * t.budget.plyWork; g.settings.Tactics && work > g.settings.Leaves; work /= growth {
		g.leafDepth++
	}
	g.tactics.Begin(t.goal)
}

// dueFlip returns the square whose outcome is due, if there is one. The state does not have that ply yet.
func (g *guidedGame) dueFlip() (square cdc.Square, due bool) {
	if len(g.path) == 0 {
		return 0, false
	}
	last := g.path[len(g.path)-1]
	return last.To(), last < cdc.MoveSpace && last.IsFlip()
}

func (g *guidedGame) AwaitsChance() bool {
	_, due := g.dueFlip()
	return due
}

func (g *guidedGame) Probability(outcome cdc.Move) float64 {
	return chanceOf(outcome, g.state.Revealable())
}

func (g *guidedGame) MoveSpace() int { return moveSpace }

func (g *guidedGame) Promise(cdc.Move) float64 { return 0 } // the policy takes its place

func (g *guidedGame) AppendMoves(moves []cdc.Move) []cdc.Move {
	switch {
	case g.AwaitsChance():
		return appendOutcomes(moves, g.state.Revealable())
	case g.rootMoves != nil && len(g.path) == 0:
		return append(moves, g.rootMoves...)
	}
	return g.state.AppendMoves(moves)
}

func (g *guidedGame) Play(move cdc.Move) {
	if square, due := g.dueFlip(); due {
		g.state.Flip(square, pieceOf(move))
	} else if !move.IsFlip() {
		g.state.Play(move)
	}
	g.path = append(g.path, move)
}

func (g *guidedGame) Undo() {
	if !g.AwaitsChance() {
		g.state.Undo()
	}
	g.path = g.path[:len(g.path)-1]
}

// Key counts the quiet plies, which keeps their limit exact.
func (g *guidedGame) Key() uint64 { return prng.Derive(g.state.Hash(), uint64(g.state.Board().Quiet)) }

func (g *guidedGame) Repeats() bool { return g.state.Repeats() }

func (g *guidedGame) Outcome() (value float64, over bool) {
	board, winner := g.state.Board(), cdc.NoColor
	switch {
	case g.AwaitsChance():
		return 0, false
	case g.state.Lost():
		winner = board.Turn.Opponent()
	case !g.state.AtQuietLimit() && !g.state.Repeats():
		return 0, false
	}
	return g.finalValue(board.Living.Lead(cdc.Red), winner, board.Turn), true
}

// Ceiling is a win in which the mover loses nothing more.
func (g *guidedGame) Ceiling() float64 {
	board := g.state.Board()
	return g.finalValue(board.Living.Side(board.Turn).Lead(cdc.Red), board.Turn, board.Turn)
}

func (g *guidedGame) finalValue(redLead int, winner, mover cdc.Color) float64 {
	final := eval.Final(redLead, winner)
	return g.goal.Score(&final, mover).Value()
}

func (g *guidedGame) Rate(moves []cdc.Move, logits []float64) {
	g.state.Rate(g.logits[:], moves)
	for i := range moves {
		logits[i] = float64(g.logits[i]) / eval.LogitScale
	}
}

func (g *guidedGame) Judge(low, high float64) (value float64) {
	square, due := g.dueFlip()
	if !due {
		return g.tactics.ScoreWithin(g.leafDepth, scoreOf(low)-1, scoreOf(high)+1).Value()
	}
	var outcomes [cdc.NumPieces]cdc.Move
	for _, outcome := range appendOutcomes(outcomes[:0], g.state.Revealable()) {
		chance := g.Probability(outcome)
		g.state.Flip(square, pieceOf(outcome))
		value += float64(chance * g.tactics.Score(0).Value())
		g.state.Undo()
	}
	return value
}

// Doubt, the uncertainty, is greatest where the result is open. In a decided game the bonus is still at stake.
func (g *guidedGame) Doubt() float64 {
	var forecast eval.Forecast
	g.goal.Forecast(&forecast, g.state)
	return g.settings.LeastDoubt + float64(forecast.Doubt())
}

func scoreOf(value float64) negascout.Score {
	return negascout.Score(value * float64(negascout.MaxScore))
}
