package arena

import (
	"context"
	"time"

	"darkchess/games"
)

// sideTable is a game of Connect 4, Gomoku or checkers.
type sideTable struct {
	game  *games.Game
	start string
	state games.State
	last  string // the last move
}

func newSideTable(g Game) (*sideTable, error) {
	state, err := g.ReplaySideGame()
	return &sideTable{game: g.Job.SideGame(), start: g.Job.Board.Start, state: state}, err
}

func (t *sideTable) open(ctx context.Context, m mode, s *seat) (link, error) {
	if m == gomocupMode {
		c, err := connect(s, isGomocupReply)
		if err != nil {
			return nil, err
		}
		l := &gomocupLink{client: c, table: t}
		return l, l.start(ctx)
	}
	c, err := connect(s, isReply)
	if err != nil {
		return nil, err
	}
	_, _, err = c.greet(ctx)
	return sideLink{c, t}, err
}

func (t *sideTable) play(text string, elapsed time.Duration, by *seat) (string, error) {
	move, err := t.state.ParseMove(text)
	if err != nil {
		return "", by.fault(Illegal, "%v", err)
	}
	by.spent += elapsed
	t.last = t.state.MoveText(move)
	t.state.Play(move)
	return t.last, nil
}

func (t *sideTable) over() bool { return t.state.Result().Over() }

func (t *sideTable) score(result *Result, mover Side) {
	result.Red = mover ^ Side(t.state.Turn())
	if end := t.state.Result(); result.Forfeit == nil {
		result.Ending, result.Winner = end.Ending, [...]Side{mover.Other(), Nobody, mover}[end.Value+1]
	}
	result.Scores = [2]float64{result.Points(A), result.Points(B)}
}
