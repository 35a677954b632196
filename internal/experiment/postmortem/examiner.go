// Package postmortem says where a side's points went. It reads only the moves,
// so it serves for any engine. Its opinions are those of a short search with the
// bundled evaluation, which can be wrong.
//
//	mistakes.go  the plies that cost points
//	ending.go    why a game was not won
//	case.go      one side of one game, from a run or a record
//	review.go    all of that for many games
//	totals.go    the sums by cause and phase
//	print.go     the text for a terminal
package postmortem

import (
	"context"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
)

// DefaultNodes examines one side of a game in about half a second.
const DefaultNodes = 30_000

// Examiner judges games. It is not safe for concurrent use.
type Examiner struct {
	// Nodes is the size of the search that confirms a mistake.
	Nodes int

	state  *gamestate.State
	search *negascout.Search
}

// NewExaminer returns an examiner with the bundled evaluation and [DefaultNodes].
func NewExaminer() (*Examiner, error) {
	weights, err := eval.Load("")
	if err != nil {
		return nil, err
	}
	state := gamestate.New(eval.New(weights), nil)
	return &Examiner{Nodes: DefaultNodes, state: state, search: negascout.New(state, negascout.Short())}, nil
}

// bestMove searches a game's last position for the points of one side.
func (e *Examiner) bestMove(ctx context.Context, game *cdc.Game, side cdc.Color, nodes int) negascout.Choice {
	e.state.Begin(game)
	e.search.Begin(negascout.Goal{Side: side, DrawPoints: cdc.DrawPoints})
	return e.search.Choose(within(ctx, nodes))
}

func within(ctx context.Context, most int) negascout.Limits {
	return negascout.Limits{Interruptible: true, Enough: func(nodes int) bool { return nodes >= most || ctx.Err() != nil }}
}

// forecast is how a game should end. It depends on no earlier search.
func (e *Examiner) forecast(ctx context.Context, game *cdc.Game, side cdc.Color) eval.Forecast {
	if position := game.Position(); !position.CanMove() {
		return eval.Final(position.Material(cdc.Red)-position.Material(cdc.Black), position.Turn().Opponent())
	}
	e.search.Clear()
	return e.bestMove(ctx, game, side, e.Nodes).Forecast
}

// Points are the homework's.
type Points struct {
	Total float64
	// Bonus is the part of Total that is for a lead in material.
	Bonus float64
}

func (p Points) plus(q Points) Points  { return Points{p.Total + q.Total, p.Bonus + q.Bonus} }
func (p Points) minus(q Points) Points { return Points{p.Total - q.Total, p.Bonus - q.Bonus} }

func expected(forecast eval.Forecast, side cdc.Color) Points {
	total := forecast.Points(side, cdc.DrawPoints)
	forecast[side].WinLead, forecast[side].DrawLead = 0, 0
	return Points{float64(total), float64(total - forecast.Points(side, cdc.DrawPoints))}
}
