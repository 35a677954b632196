package mgtp

import (
	"fmt"
	"slices"

	"darkchess/cdc"
)

// board follows the server's flips and moves. A start board arrives as the same
// commands as a game, in an unknown order, so one that breaks the rules is taken
// as an edit, and the game restarts from its result.
type board struct {
	game *cdc.Game
	// unseen counts the pieces that a flip may still reveal. It exceeds the
	// position's own counts once an edit has removed a face-down piece.
	unseen [cdc.NumPieces]int
	// moved is set by the first move, which may be out of turn, and edited by whatever no game has.
	moved, edited bool
}

func newBoard(start cdc.Position, rules cdc.Rules) board {
	return board{game: cdc.NewGame(start, rules), unseen: start.Setup().Hidden}
}

// giveTurn makes side, unless it is unknown, the side to move. It fails if that
// leaves no legal move.
func (b *board) giveTurn(side cdc.Color) error {
	position := b.game.Position()
	if side != cdc.NoColor {
		position = position.WithTurn(side)
	}
	if !position.CanMove() {
		return fmt.Errorf("%v has no legal move", position.Turn())
	}
	if position != b.game.Position() {
		b.game = cdc.NewGame(position, b.game.Rules())
	}
	return nil
}

func (b *board) flip(square cdc.Square, piece cdc.Piece) error {
	setup := b.game.Position().Setup()
	switch {
	case setup.Squares[square] != cdc.FaceDown:
		return fmt.Errorf("%v holds no face-down piece", square)
	case !piece.FaceUp() || b.unseen[piece] == 0:
		return fmt.Errorf("no %v is left face down", piece)
	}
	b.unseen[piece]--
	if b.game.Play(cdc.NewFlip(square, piece)) != nil {
		setup.Squares[square], setup.Turn = piece, piece.Color().Opponent()
		return b.restart(setup)
	}
	if position := b.game.Position(); b.edited && position.Bitboard(cdc.FaceDown) == 0 {
		// The plies since the last edit only happened to be legal: the game begins face up.
		b.game = cdc.NewGame(position, b.game.Rules())
	}
	return nil
}

func (b *board) move(from, to cdc.Square) error {
	position := b.game.Position()
	mover, ply := position.At(from), cdc.Ply{Move: cdc.NewMove(from, to)}
	switch {
	case mover == cdc.Empty:
		return fmt.Errorf("%v is empty", from)
	case from == to:
		return fmt.Errorf("a move needs two squares, and both are %v", from)
	case mover.FaceUp() && position.WithTurn(mover.Color()).Check(ply) == nil:
		// Out of turn, this is the opponent's first move from a board just set up.
		if err := b.giveTurn(mover.Color()); err != nil {
			return err
		}
		b.moved, b.edited = true, b.edited || b.moved && position.Turn() != mover.Color()
		return b.game.Play(ply)
	}
	setup := position.Setup()
	setup.Squares[from], setup.Squares[to] = cdc.Empty, mover
	if mover.FaceUp() {
		setup.Turn = mover.Color().Opponent()
	}
	return b.restart(setup)
}

// restart begins a new game from edited squares. Nothing tells which face-down
// pieces the edits removed, so the most numerous are assumed.
func (b *board) restart(setup cdc.Setup) error {
	setup.Hidden = b.unseen
	for range surplusHidden(setup) {
		setup.Hidden[slices.Index(setup.Hidden[:], slices.Max(setup.Hidden[:]))]--
	}
	position, err := cdc.NewPosition(setup)
	if err == nil {
		b.game, b.edited = cdc.NewGame(position, b.game.Rules()), true
	}
	return err
}

// surplusHidden returns by how much the counts exceed the face-down squares.
func surplusHidden(setup cdc.Setup) int {
	surplus := 0
	for _, count := range setup.Hidden {
		surplus += count
	}
	for _, piece := range setup.Squares {
		if piece == cdc.FaceDown {
			surplus--
		}
	}
	return surplus
}
