// Package opponent tells from an opponent's moves whether it is the baseline.
//
// Playing for mistakes costs points against good play, so each move is evidence in a sequential test. The odds
// are multiplied by how much likelier the move is from the baseline than from a player who searches.
package opponent

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/base/repeatable"
)

// Test holds the odds that the opponent is the baseline.
type Test struct {
	Odds     float64
	baseline *hope.Predictor
	// A short search, with no endgame tables, stands for good play.
	state  *gamestate.State
	search *negascout.Search
	runner *playout.Runner
}

// New returns a test that [Test.NewGame] must be called on. It must run on the goroutine of its evaluator and its predictor.
func New(evaluator *eval.Evaluator, baseline *hope.Predictor) *Test {
	state := gamestate.New(evaluator, nil)
	return &Test{baseline: baseline, state: state, search: negascout.New(state, negascout.Short())}
}

// NewGame starts the test again from some odds.
func (t *Test) NewGame(odds float64, source prng.Source) {
	t.Odds, t.runner = odds, playout.NewRunner(source)
	t.search.Clear()
}

const (
	// ActingOdds are enough to act on.
	ActingOdds = 4
	// SettledOdds end the test: the opponent is surely another.
	SettledOdds = 1e-3
	// No evidence raises the odds past mostOdds, so that a few good moves can always lower them again.
	mostOdds = 100_000
	// mostEvidence bounds one move's say, either way, since both models are rough.
	mostEvidence = 8
	// The prediction of a move gets one part in workShare of the next ply, and at most mostWork playouts.
	workShare, mostWork = 12, 50_000
)

// IsWeak reports whether the odds are enough to act on.
func (t *Test) IsWeak() bool { return t.Odds >= ActingOdds }

// Watch weighs a face-up game's last move. It is given the work of the next ply, and returns the part that it spent, in playouts.
func (t *Test) Watch(game *cdc.Game, plyWork int, isLate func() bool) (spent int) {
	// A board may have been set up by flips, which say nothing of the opponent.
	if t.Odds <= SettledOdds || game.Len() == 0 || game.Ply(game.Len()-1).Move.IsFlip() {
		return 0
	}
	before := game.Clone()
	before.Undo()
	t.state.Begin(before)
	moves := t.state.AppendMoves(nil)
	played, chances := slices.Index(moves, game.Ply(game.Len()-1).Move), make([]float64, len(moves))
	spent = t.baseline.Sharpen(chances, t.state.Board(), moves, t.runner, min(plyWork/workShare, mostWork), isLate)
	// Either player may surprise its model, and then makes any move.
	const surprise = 0.15
	hedged := func(chance float64) float64 { return float64((1-surprise)*chance) + surprise/float64(len(moves)) }
	evidence := hedged(chances[played]) / hedged(t.chanceBySearch(moves, played, plyWork))
	t.Odds = min(t.Odds*min(max(evidence, 1.0/mostEvidence), mostEvidence), max(t.Odds, mostOdds))
	return spent + t.search.Nodes()/negascout.NodesPerPlayout
}

// chanceBySearch returns how likely a good player is to make one of the state's moves.
// That falls with what the move loses in a short search, and rises with the policy's liking for it.
func (t *Test) chanceBySearch(moves []cdc.Move, played, plyWork int) float64 {
	// temperature is a loss of value that such a player often accepts, as far as a short search can tell.
	const temperature, policyWeight, workOfFirstPly, growth, deepest = 0.06, 0.5, 5000, 5, 3
	depth := 0
	for work := plyWork; work >= workOfFirstPly && depth < deepest; work /= growth {
		depth++
	}
	t.search.Begin(negascout.Goal{Side: t.state.Board().Turn, DrawPoints: 0.5})
	logits, weights, total := make([]int32, len(moves)), make([]float64, len(moves)), 0.0
	t.state.Rate(logits, moves)
	for i, move := range moves {
		t.state.Play(move)
		weights[i] = repeatable.Exp(-t.search.Score(depth).Value()/temperature + float64(policyWeight/eval.LogitScale*float64(logits[i])))
		t.state.Undo()
		total += weights[i]
	}
	return weights[played] / total
}
