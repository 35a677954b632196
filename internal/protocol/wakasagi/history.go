package wakasagi

import (
	"slices"

	"darkchess/cdc"
)

// history works a game's plies out from its boards, and so its quiet count and its face-down pieces.
type history struct {
	game *cdc.Game
	// flip is our last move, while isFlipping says that its outcome is yet to be seen.
	flip       cdc.Move
	isFlipping bool
}

// play takes note of our own move.
func (h *history) play(move cdc.Move) error {
	if h.flip, h.isFlipping = move, move.IsFlip(); h.isFlipping {
		return nil
	}
	return h.game.Play(cdc.Ply{Move: move})
}

// follow plays the plies that lead to a line's board, and reports whether there are any such.
// They are at most our own flip and one more, since a referee need send no waiting lines.
func (h *history) follow(line Line) bool {
	reach := func() bool {
		return line.shows(h.game.Position()) || h.tryEach(h.game.Position().AppendMoves(nil), func() bool { return line.shows(h.game.Position()) })
	}
	switch {
	case h.game == nil:
		return false
	case h.isFlipping:
		h.isFlipping = false
		return h.tryEach([]cdc.Move{h.flip}, reach)
	}
	return reach()
}

// tryEach plays each move, with each piece that a flip may show, and keeps the first ply after which found is true.
func (h *history) tryEach(moves []cdc.Move, found func() bool) bool {
	for _, move := range moves {
		for piece := range cdc.Piece(cdc.NumPieces) {
			if piece > 0 && !move.IsFlip() || h.game.Play(cdc.Ply{Move: move, Revealed: piece}) != nil {
				continue
			}
			if found() {
				return true
			}
			h.game.Undo()
		}
	}
	return false
}

// restart begins a game from a line's board.
func (h *history) restart(line Line, rules cdc.Rules) error {
	setup := cdc.Setup{Squares: line.Squares, Turn: line.Turn}
	if !slices.ContainsFunc(line.Squares[:], func(p cdc.Piece) bool { return p != cdc.FaceDown }) {
		setup.Turn = cdc.NoColor
	}
	before := cdc.Initial()
	if h.game != nil {
		before = h.game.Position()
	}
	setup.Hidden = guessHidden(line, before)
	position, err := cdc.NewPosition(setup)
	*h = history{game: cdc.NewGame(position, rules)}
	return err
}

// guessHidden returns the face-down pieces of a board, which it gives away only if it is full. Otherwise
// they are taken evenly from those that are not on show, and first from those that were face down before.
func guessHidden(line Line, before cdc.Position) (hidden [cdc.NumPieces]int) {
	var onBoard [cdc.FaceDown + 1]int
	for _, piece := range line.Squares {
		onBoard[piece]++
	}
	missing := onBoard[cdc.FaceDown]
	for _, pool := range []cdc.Position{before, cdc.Initial()} {
		for range cdc.Pawn.Count() {
			for i := range cdc.NumPieces {
				piece := cdc.NewPiece(line.Turn^cdc.Color(i%2), cdc.Pawn-cdc.Kind(i/2))
				if missing > 0 && hidden[piece] < min(pool.Hidden(piece), piece.Kind().Count()-onBoard[piece]) {
					hidden[piece]++
					missing--
				}
			}
		}
	}
	return hidden
}
