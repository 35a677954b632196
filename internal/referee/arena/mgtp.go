package arena

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/material"
	"darkchess/internal/protocol"
)

// mgtpLink speaks MGTP. The course's engines index a table by a command's id and crash on
// one that they lack, so a full board gets only the commands that the course's server sent.
type mgtpLink struct {
	*client
	view *chessView
}

func (c mgtpLink) setUp(ctx context.Context) error {
	game := c.view.Game
	if err := c.setBoard(ctx, Board{Name: c.view.board, Position: game.PositionAt(0)}); err != nil || game.Len() == 0 {
		return err
	}
	for i := range game.Len() {
		if err := c.sendPly(ctx, game.Ply(i)); err != nil {
			return err
		}
	}
	_, left := c.clock()
	return c.sendClock(ctx, "16 time_left "+c.view.colorOf(c.side).String(), left, c.patience())
}

func (c mgtpLink) setBoard(ctx context.Context, board Board) error {
	setting, left := c.clock()
	if c.view.Game.Len() == 0 && c.spent > 0 {
		setting = left // it was forgiven before any ply, and may have no colour yet for time_left
	}
	if _, err := c.ask(ctx, "7 reset_board", c.limits.startup()); err != nil {
		return err
	}
	if err := c.sendClock(ctx, "15 time_setting", setting, c.limits.startup()); err != nil {
		return err
	}
	if _, err := optional(c.ask(ctx, "14 ready", c.limits.startup())); err != nil {
		return err
	}
	if board.Position.Bitboard(cdc.Empty) != 0 {
		return c.initBoard(ctx, board)
	}
	// The first flip shows the first mover's colour, so that an engine which
	// counts turns has the right side to move after all 32.
	squares := board.Position.Setup().Squares
	first := max(0, slices.IndexFunc(squares[:], func(p cdc.Piece) bool { return p.FaceUp() && p.Color() == board.Position.Turn() }))
	for i := range cdc.NumSquares {
		s := cdc.Square((first + i) % cdc.NumSquares)
		if squares[s] == cdc.FaceDown {
			continue
		}
		if _, err := c.ask(ctx, fmt.Sprintf("11 flip %v %v", s, board.Position.At(s)), c.patience()); err != nil {
			return err
		}
	}
	return nil
}

func (c mgtpLink) initBoard(ctx context.Context, board Board) error {
	known, err := optional(c.ask(ctx, "3 known_command init_board", c.patience()))
	if err != nil {
		return err
	}
	if known != "true" {
		return fmt.Errorf("board %q has empty squares, so it needs init_board, which %q does not know", board.Name, c.words[0])
	}
	words := append([]string{"18 init_board"}, strings.Split(board.Position.String()[:cdc.NumSquares], "")...)
	// The counts are of living pieces, king first.
	for _, count := range material.LivingIn(board.Position).Counts() {
		words = append(words, fmt.Sprint(count))
	}
	_, err = c.ask(ctx, strings.Join(words, " "), c.patience())
	return err
}

func (c mgtpLink) genmove(ctx context.Context) (string, time.Duration, error) {
	_, left := c.clock()
	answer, err := c.ask(ctx, "12 genmove "+c.view.Game.Position().Turn().String(), left)
	if err != nil {
		return "", 0, c.blameClock(err)
	}
	if squares := strings.Fields(answer.text); len(squares) == 2 {
		if strings.EqualFold(squares[0], "a0") && strings.EqualFold(squares[1], "a0") {
			return "", 0, errResigns
		}
		from, fromErr := cdc.ParseSquare(squares[0])
		to, toErr := cdc.ParseSquare(squares[1])
		if fromErr == nil && toErr == nil {
			return cdc.NewMove(from, to).String(), answer.elapsed, nil
		}
	}
	return "", 0, c.fault(Illegal, "%.80q is no move", answer.text)
}

func (c mgtpLink) sendPly(ctx context.Context, ply cdc.Ply) error {
	command := fmt.Sprintf("10 move %v %v", ply.Move.From(), ply.Move.To())
	if ply.Move.IsFlip() {
		command = fmt.Sprintf("11 flip %v %v", ply.Move.To(), ply.Revealed)
	}
	_, err := c.ask(ctx, command, c.patience())
	return err
}

func (c mgtpLink) announce(ctx context.Context, mover *contestant) error {
	if err := c.sendPly(ctx, c.view.Game.Ply(c.view.Game.Len()-1)); err != nil {
		return err
	}
	_, left := c.clock()
	if c.hasGameClock() {
		left = c.limits.Clock - mover.spent
	}
	return c.sendClock(ctx, "16 time_left "+c.view.Game.Position().Turn().Opponent().String(), left, c.patience())
}

// sendClock tells an engine of a time, unless it needs only its budget.
func (c mgtpLink) sendClock(ctx context.Context, command string, amount, wait time.Duration) error {
	if c.budget != (protocol.Budget{}) && !c.hasGameClock() {
		return nil
	}
	_, err := optional(c.ask(ctx, fmt.Sprint(command, " ", amount.Milliseconds()), wait))
	return err
}
