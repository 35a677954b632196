package player

import (
	"darkchess/cdc"
	"darkchess/internal/playout"
	"darkchess/mcts"
)

// walk is a face-up game as the search sees it: an [mcts.Game].
type walk struct {
	game   *cdc.Game
	runner *playout.Runner
	us     cdc.Color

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

func (w *walk) begin(game *cdc.Game) { w.game, w.us = game.Clone(), game.Position().Turn() }

func (w *walk) MoveSpace() int { return cdc.MoveSpace }

func (w *walk) AppendMoves(moves []cdc.Move) []cdc.Move { return w.game.Position().AppendMoves(moves) }

// Promise favours captures, and the more so the more the victim is worth.
func (w *walk) Promise(move cdc.Move) float64 {
	const anyCapture = 0.2
	victim := w.game.Position().At(move.To())
	if !victim.FaceUp() {
		return 0
	}
	return anyCapture + float64(victim.Kind().Value())/cdc.FullMaterial
}

func (w *walk) Play(move cdc.Move) {
	if err := w.game.Play(cdc.Ply{Move: move}); err != nil {
		panic("the search's tree does not match its game: " + err.Error())
	}
	if w.wary && w.thirdAt == 0 && w.game.Occurrences() >= 3 {
		w.thirdAt = w.game.Len()
	}
}

func (w *walk) Undo() {
	if w.game.Len() == w.thirdAt {
		w.thirdAt = 0
	}
	w.game.Undo()
}

func (w *walk) Outcome() (value float64, over bool) {
	ending := w.game.Ending()
	if ending == cdc.Unfinished {
		return 0, false
	}
	outcome := playout.Draw
	if ending == cdc.NoMove {
		outcome = playout.Loss
	}
	position := w.game.Position()
	value, _ = w.assumeWorst(w.worthOf(outcome, position, position.Turn()))
	return value, true
}

// Ceiling is a win in which the mover loses nothing more.
func (w *walk) Ceiling() float64 {
	position := w.game.Position()
	return w.worth(playout.Win, position.Material(position.Turn()), position.Turn())
}

func (w *walk) Simulate(n, horizon int) []mcts.Playout[cdc.Move] {
	if len(w.results) != n || cap(w.results[0].Moves) != horizon {
		w.results, w.playouts = make([]playout.Result, n), make([]mcts.Playout[cdc.Move], n)
		for i := range w.results {
			w.results[i].Moves = make([]cdc.Move, 0, horizon)
		}
	}
	start := playout.NewStart(w.game)
	w.runner.Run(&start, w.results)
	mover := w.game.Position().Turn()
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
	if draw, drawn := w.assumeWorst(sum / float64(len(playouts))); drawn {
		for i := range playouts {
			playouts[i].Value = draw
		}
	}
	return playouts
}

// assumeWorst returns the mover's value of playing on, or that of a draw at the
// path's third occurrence if we would be worse off with the draw.
func (w *walk) assumeWorst(playingOn float64) (value float64, drawn bool) {
	if w.thirdAt == 0 {
		return playingOn, false
	}
	mover := w.game.Position().Turn()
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
