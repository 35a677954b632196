package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/line"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

// walk is a game as the tree search sees it: an [mcts.Game], and [mcts.Chancy].
type walk struct {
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

	// worth returns the value to side of a game that ends with it ahead by lead.
	worth func(outcome playout.Outcome, lead int, side cdc.Color) float64

	results  []playout.Result
	playouts []mcts.Playout[cdc.Move]
}

func (w *walk) begin(game *cdc.Game) { w.game, w.us = game.Clone(), line.Mover(game.Position()) }

func (w *walk) MoveSpace() int { return int(outcomeOf(cdc.NumPieces)) }

func (w *walk) AppendMoves(moves []cdc.Move) []cdc.Move {
	if w.flipping {
		return w.appendOutcomes(moves)
	}
	return w.game.Position().AppendMoves(moves)
}

// mover returns the side to move, once any outcome that is due has been played.
func (w *walk) mover() cdc.Color {
	if w.flipping {
		return line.Mover(w.game.Position()).Opponent()
	}
	return line.Mover(w.game.Position())
}

// Promise favours captures, and the more so the more the victim is worth.
func (w *walk) Promise(move cdc.Move) float64 {
	const anyCapture = 0.2
	victim := w.game.Position().At(move.To())
	if w.flipping || !victim.FaceUp() {
		return 0
	}
	return anyCapture + float64(victim.Kind().Value())/cdc.FullMaterial
}

func (w *walk) Play(move cdc.Move) {
	switch {
	case w.flipping:
		mustPlay(w.game, cdc.NewFlip(w.flipSquare, pieceOf(move)))
		w.flipping = false
	case move.IsFlip():
		w.flipping, w.flipSquare = true, move.To()
		return
	default:
		mustPlay(w.game, cdc.Ply{Move: move})
	}
	if w.wary && w.thirdAt == 0 && w.game.Occurrences() >= 3 {
		w.thirdAt = w.game.Len()
	}
}

func mustPlay(game *cdc.Game, ply cdc.Ply) {
	if err := game.Play(ply); err != nil {
		panic("the search does not match its game: " + err.Error())
	}
}

func (w *walk) Undo() {
	if w.flipping {
		w.flipping = false
		return
	}
	last := w.game.Ply(w.game.Len() - 1).Move
	w.flipping, w.flipSquare = last.IsFlip(), last.To()
	if w.game.Len() == w.thirdAt {
		w.thirdAt = 0
	}
	w.game.Undo()
}

func (w *walk) Outcome() (value float64, over bool) {
	ending := w.game.Ending()
	if ending == cdc.Unfinished || w.flipping {
		return 0, false
	}
	outcome := playout.Draw
	if ending == cdc.NoMove {
		outcome = playout.Loss
	}
	position := w.game.Position()
	value, _ = w.assumeWorst(w.worthOf(outcome, position, position.Turn()), position.Turn())
	return value, true
}

// Ceiling is a win in which the mover loses nothing more.
func (w *walk) Ceiling() float64 {
	return w.worth(playout.Win, w.game.Position().Material(w.mover()), w.mover())
}

func (w *walk) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if len(w.results) != n || cap(w.results[0].Moves) != horizon {
		w.results, w.playouts = make([]playout.Result, n), make([]mcts.Playout[cdc.Move], n)
		for i := range w.results {
			w.results[i].Moves = make([]cdc.Move, 0, horizon)
		}
	}
	if w.game.Position().Bitboard(cdc.FaceDown) == 0 {
		start := playout.NewStart(w.game)
		w.runner.Run(&start, w.results)
	} else {
		for i := range w.results {
			w.playThroughFlips(&w.results[i])
		}
	}
	mover := w.mover()
	for i, result := range w.results {
		w.playouts[i] = mcts.Playout[cdc.Move]{Value: w.worth(result.Outcome, result.Lead, mover), Moves: result.Moves}
	}
	return w.assumeWorstOfAll(w.playouts)
}

// assumeWorstOfAll is [walk.assumeWorst] for the mean of a batch.
func (w *walk) assumeWorstOfAll(playouts []mcts.Playout[cdc.Move]) []mcts.Playout[cdc.Move] {
	sum := 0.0
	for i := range playouts {
		sum += playouts[i].Value
	}
	if draw, drawn := w.assumeWorst(sum/float64(len(playouts)), w.mover()); drawn {
		for i := range playouts {
			playouts[i].Value = draw
		}
	}
	return playouts
}

// assumeWorst returns the mover's value of playing on, or that of a draw at the
// path's third occurrence if we would be worse off with the draw.
func (w *walk) assumeWorst(playingOn float64, mover cdc.Color) (value float64, drawn bool) {
	if w.thirdAt == 0 {
		return playingOn, false
	}
	draw := w.worthOf(playout.Draw, w.game.PositionAt(w.thirdAt), mover)
	if (draw < playingOn) == (mover == w.us) {
		return draw, true
	}
	return playingOn, false
}

func (w *walk) worthOf(outcome playout.Outcome, position cdc.Position, side cdc.Color) float64 {
	return w.worth(outcome, position.Material(side)-position.Material(side.Opponent()), side)
}

func baselineWorth(outcome playout.Outcome, lead int, _ cdc.Color) float64 {
	return playout.Value(outcome, lead) / playout.MaxValue
}
