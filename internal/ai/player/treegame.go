package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

// treeGame is a game as the tree search sees it without the networks: an [mcts.Game], and [mcts.Chancy].
type treeGame struct {
	game   *cdc.Game
	runner *playout.Runner
	random *prng.Stream
	us     cdc.Color

	// flipping is set while the outcome of a flip of flipSquare is due. The game
	// does not have that ply yet.
	flipping   bool
	flipSquare cdc.Square

	// wary is set when the referee's rules are unknown. A third occurrence may
	// then be a draw or not, so we assume whichever is worse for us.
	wary bool
	// thirdAt is the game's length at the first third occurrence below the
	// root, or zero if the path has none.
	thirdAt int

	results  []playout.Result
	playouts []mcts.Playout[cdc.Move]
}

func (t *treeGame) begin(game *cdc.Game, us cdc.Color) { t.game, t.us = game.Clone(), us }

func (t *treeGame) MoveSpace() int { return moveSpace }

func (t *treeGame) AppendMoves(moves []cdc.Move) []cdc.Move {
	if t.flipping {
		return appendOutcomes(moves, gamestate.Revealable(t.game.Position()))
	}
	return t.game.Position().AppendMoves(moves)
}

// mover returns the side to move, once any outcome that is due has been played.
func (t *treeGame) mover() cdc.Color {
	if t.flipping {
		return gamestate.Mover(t.game.Position()).Opponent()
	}
	return gamestate.Mover(t.game.Position())
}

// Promise favours captures, and the more so the more the victim is worth.
func (t *treeGame) Promise(move cdc.Move) float64 {
	const anyCapture = 0.2
	victim := t.game.Position().At(move.To())
	if t.flipping || !victim.FaceUp() {
		return 0
	}
	return anyCapture + float64(victim.Kind().Value())/cdc.FullMaterial
}

func (t *treeGame) Play(move cdc.Move) {
	switch {
	case t.flipping:
		mustPlay(t.game, cdc.NewFlip(t.flipSquare, pieceOf(move)))
		t.flipping = false
	case move.IsFlip():
		t.flipping, t.flipSquare = true, move.To()
		return
	default:
		mustPlay(t.game, cdc.Ply{Move: move})
	}
	if t.wary && t.thirdAt == 0 && t.game.OccursTooOften() {
		t.thirdAt = t.game.Len()
	}
}

func mustPlay(game *cdc.Game, ply cdc.Ply) {
	if err := game.Play(ply); err != nil {
		panic("the search does not match its game: " + err.Error())
	}
}

func (t *treeGame) Undo() {
	if t.flipping {
		t.flipping = false
		return
	}
	last := t.game.Ply(t.game.Len() - 1).Move
	t.flipping, t.flipSquare = last.IsFlip(), last.To()
	if t.game.Len() == t.thirdAt {
		t.thirdAt = 0
	}
	t.game.Undo()
}

func (t *treeGame) Outcome() (value float64, over bool) {
	if t.game.Ending() == cdc.Unfinished || t.flipping {
		return 0, false
	}
	position := t.game.Position()
	value, _ = t.assumeWorst(worthIn(outcomeForMover(t.game), position, position.Turn()), position.Turn())
	return value, true
}

// outcomeForMover returns how a game that is over has ended for the side that would move next.
func outcomeForMover(game *cdc.Game) playout.Outcome {
	switch game.Winner() {
	case cdc.NoColor:
		return playout.Draw
	case game.Position().Turn():
		return playout.Win
	}
	return playout.Loss
}

// Ceiling is a win in which the mover loses nothing more.
func (t *treeGame) Ceiling() float64 {
	return worth(playout.Win, t.game.Position().Material(t.mover()))
}

func (t *treeGame) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if len(t.results) != n || cap(t.results[0].Moves) != horizon {
		t.results, t.playouts = make([]playout.Result, n), make([]mcts.Playout[cdc.Move], n)
		for i := range t.results {
			t.results[i].Moves = make([]cdc.Move, 0, horizon)
		}
	}
	if t.game.Position().Bitboard(cdc.FaceDown) == 0 {
		start := playout.NewStart(t.game)
		t.runner.Run(&start, t.results)
	} else {
		for i := range t.results {
			t.playThroughFlips(&t.results[i])
		}
	}
	sum := 0.0
	for i, result := range t.results {
		t.playouts[i] = mcts.Playout[cdc.Move]{Value: worth(result.Outcome, result.Lead), Moves: result.Moves}
		sum += t.playouts[i].Value
	}
	if draw, drawn := t.assumeWorst(sum/float64(n), t.mover()); drawn { // for the batch as a whole
		for i := range t.playouts {
			t.playouts[i].Value = draw
		}
	}
	return t.playouts
}

// assumeWorst returns the mover's value of playing on, or that of a draw at the
// path's third occurrence if we would be worse off with the draw.
func (t *treeGame) assumeWorst(playingOn float64, mover cdc.Color) (value float64, drawn bool) {
	if t.thirdAt == 0 {
		return playingOn, false
	}
	draw := worthIn(playout.Draw, t.game.PositionAt(t.thirdAt), mover)
	if (draw < playingOn) == (mover == t.us) {
		return draw, true
	}
	return playingOn, false
}

func worthIn(outcome playout.Outcome, position cdc.Position, side cdc.Color) float64 {
	return worth(outcome, position.Material(side)-position.Material(side.Opponent()))
}

func worth(outcome playout.Outcome, lead int) float64 {
	return playout.Value(outcome, lead) / playout.MaxValue
}
