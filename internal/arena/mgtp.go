package arena

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"time"

	"darkchess/cdc"
)

// The course's engines index a table by a command's id and crash on one that
// they lack, so a full board gets only the commands that the course's server sent.

// greet asks the engine who it is. A failure here is no forfeit, since the
// engine never started.
func (c *client) greet(ctx context.Context) (name, version string, err error) {
	if name, err = optional(c.ask(ctx, "1 name", c.startup)); err == nil {
		version, err = optional(c.ask(ctx, "2 version", c.startup))
	}
	if fault := (*Forfeit)(nil); errors.As(err, &fault) {
		err = errors.New(fault.Detail)
	}
	return name, version, err
}

// setUp starts a game from a face-up board.
func (c *client) setUp(ctx context.Context, board Board) error {
	if _, err := c.ask(ctx, "7 reset_board", c.startup); err != nil {
		return err
	}
	if err := c.sendClock(ctx, "15 time_setting", c.startup); err != nil {
		return err
	}
	if _, err := optional(c.ask(ctx, "14 ready", c.startup)); err != nil {
		return err
	}
	if board.Position.Bitboard(cdc.Empty) != 0 {
		return c.initBoard(ctx, board)
	}
	// The first flip shows the first mover's colour, so that an engine which
	// counts turns has the right side to move after all 32.
	first := 0
	for board.Position.At(cdc.Square(first)).Color() != board.Position.Turn() {
		first++
	}
	for i := range cdc.NumSquares {
		s := cdc.Square((first + i) % cdc.NumSquares)
		if _, err := c.ask(ctx, fmt.Sprintf("11 flip %v %v", s, board.Position.At(s)), c.patience()); err != nil {
			return err
		}
	}
	return nil
}

func (c *client) initBoard(ctx context.Context, board Board) error {
	known, err := optional(c.ask(ctx, "3 known_command init_board", c.patience()))
	if err != nil {
		return err
	}
	if known != "true" {
		return fmt.Errorf("board %q has empty squares, so it needs init_board, which %q does not know", board.Name, c.program)
	}
	words := append([]string{"18 init_board"}, strings.Split(board.Position.String()[:cdc.NumSquares], "")...)
	// The counts are of living pieces, king first.
	for piece := range cdc.Piece(cdc.NumPieces) {
		words = append(words, fmt.Sprint(bits.OnesCount32(board.Position.Bitboard(piece))))
	}
	_, err = c.ask(ctx, strings.Join(words, " "), c.patience())
	return err
}

// genmove asks for a move, which may yet be illegal.
func (c *client) genmove(ctx context.Context, color cdc.Color) (cdc.Move, time.Duration, error) {
	answer, err := c.ask(ctx, "12 genmove "+color.String(), c.limit)
	if fault := (*Forfeit)(nil); errors.As(err, &fault) && fault.Cause == Hang && c.budget.Playouts == 0 {
		fault.Cause = Late
	}
	if err != nil {
		return 0, 0, err
	}
	if squares := strings.Fields(answer.text); len(squares) == 2 {
		from, fromErr := cdc.ParseSquare(squares[0])
		to, toErr := cdc.ParseSquare(squares[1])
		if fromErr == nil && toErr == nil {
			return cdc.NewMove(from, to), answer.elapsed, nil
		}
	}
	return 0, 0, c.fault(Illegal, "%.80q is no move", answer.text)
}

// announce tells the engine of a move, its own included.
func (c *client) announce(ctx context.Context, mover cdc.Color, move cdc.Move) error {
	if _, err := c.ask(ctx, fmt.Sprintf("10 move %v %v", move.From(), move.To()), c.patience()); err != nil {
		return err
	}
	return c.sendClock(ctx, "16 time_left "+mover.String(), c.patience())
}

// sendClock tells an engine that has no budget of its time. The clock starts
// afresh with each ply, so what is left is always the whole limit.
func (c *client) sendClock(ctx context.Context, command string, wait time.Duration) error {
	if c.budget != (Budget{}) {
		return nil
	}
	_, err := optional(c.ask(ctx, fmt.Sprint(command, " ", c.limit.Milliseconds()), wait))
	return err
}
