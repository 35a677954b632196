package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
)

// chessTable is a game of dark chess.
type chessTable struct {
	chessView
	secret [cdc.NumSquares]cdc.Piece
}

// chessView is all that the engines may know of a game.
type chessView struct {
	game      *cdc.Game
	board     string // its name
	first     Side
	names     [2]string // the first mover's first
	started   time.Time
	elapsed   []time.Duration // for each ply
	lastMover *seat
}

func newChessTable(g Game) (*chessTable, error) {
	game, err := g.Replay()
	job := g.Job
	return &chessTable{secret: deal.Secret(job.Deal, job.Board.Position), chessView: chessView{
		game: game, board: job.Board.Name, first: job.First, started: g.Started,
		names: [2]string{job.Players[job.First].Engine, job.Players[job.First.Other()].Engine},
	}}, err
}

func (t *chessTable) open(ctx context.Context, m mode, s *seat) (link, error) {
	switch m {
	case fileMode:
		return openFiles(s, &t.chessView)
	case socketMode:
		return openSocket(ctx, s, &t.chessView)
	}
	c, err := connect(s, isReply)
	if err != nil {
		return nil, err
	}
	_, _, err = c.greet(ctx)
	return mgtpLink{c, &t.chessView}, err
}

func (t *chessTable) play(text string, elapsed time.Duration, by *seat) (string, error) {
	fromName, toName, _ := strings.Cut(text, "-")
	from, fromErr := cdc.ParseSquare(fromName)
	to, toErr := cdc.ParseSquare(toName)
	move := cdc.NewMove(from, to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return "", fmt.Errorf("the move %q: %w", text, err)
	}
	if err := t.game.Position().CheckMove(move); err != nil {
		return "", by.fault(Illegal, "illegal ply %v: %v", move, err)
	}
	by.spent += elapsed
	t.elapsed, t.lastMover = append(t.elapsed, elapsed), by
	// Face-down pieces never move, so the secret's squares stay right for them.
	ply := cdc.Ply{Move: move, Revealed: t.secret[to]}
	return ply.String(), t.game.Play(ply)
}

func (t *chessTable) over() bool { return t.game.Ending() != cdc.Unfinished }

func (t *chessTable) score(result *Result, mover Side) {
	position := t.game.Position()
	if result.Red = mover; position.Turn() == cdc.Black {
		result.Red = mover.Other()
	}
	if result.Forfeit == nil {
		if result.Ending = t.game.Ending().String(); t.game.Ending() == cdc.NoMove {
			result.Winner = mover.Other()
		}
	}
	winner := cdc.NoColor
	if result.Winner != Nobody {
		winner = result.ColorOf(result.Winner)
	}
	for side := range result.Scores {
		result.Scores[side] = position.Score(result.ColorOf(Side(side)), winner)
	}
}
