// Package postmortem says why a side did not win a game. It reads only the
// moves, so it serves for any engine. Where it needs an opinion, it takes that
// of the bundled evaluation, which can be wrong.
package postmortem

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
)

// Cause is a reason for lost points.
type Cause string

// The causes. A game gets the first that fits.
const (
	Forfeit       Cause = "lost by forfeit"
	LostBadStart  Cause = "lost from a bad start"
	LostFairStart Cause = "lost from a fair start"
	NotConverted  Cause = "drawn with material that usually wins"
	HeldBadStart  Cause = "drawn from a bad start"
	NoHunter      Cause = "drawn with an enemy that nothing can take"
	EvenlyMatched Cause = "drawn with material that usually does not win"
)

const (
	// startNodes is the size of the search that judges a start.
	startNodes = 50_000
	// placements is the number of random boards that judge a material.
	placements = 32
)

// Examiner finds causes. It is not safe for concurrent use.
type Examiner struct {
	line   *gamestate.State
	search *negascout.Search
}

// NewExaminer returns an examiner with the bundled evaluation.
func NewExaminer() (*Examiner, error) {
	weights, err := eval.Load("")
	if err != nil {
		return nil, err
	}
	l := gamestate.New(eval.New(weights), nil)
	return &Examiner{line: l, search: negascout.New(l, negascout.Short())}, nil
}

// Examine takes a game that side drew or lost over the board.
func (e *Examiner) Examine(game *cdc.Game, side cdc.Color) Cause {
	living, lost := material.LivingIn(game.Position()), game.Winner() == side.Opponent()
	switch badStart := e.isBadStart(game.PositionAt(0), side); {
	case lost && badStart:
		return LostBadStart
	case lost:
		return LostFairStart
	case e.usuallyWins(living, side):
		return NotConverted
	case badStart:
		return HeldBadStart
	case hasUntouchable(living, side.Opponent()):
		return NoHunter
	}
	return EvenlyMatched
}

// isBadStart reports whether side would more likely than not lose to an equal.
func (e *Examiner) isBadStart(start cdc.Position, side cdc.Color) bool {
	if start.Turn() == cdc.NoColor {
		return false
	}
	e.line.Begin(cdc.NewGame(start, cdc.HW2))
	e.search.Clear()
	e.search.Begin(negascout.Goal{Side: side, DrawPoints: cdc.DrawPoints})
	return e.search.Choose(negascout.Limits{Enough: func(nodes int) bool { return nodes >= startNodes }}).Forecast[side.Opponent()].Win > 0.5
}

func (e *Examiner) usuallyWins(living material.Set, side cdc.Color) bool {
	var (
		forecast eval.Forecast
		wins     float32
	)
	for seed := range uint64(placements) {
		e.line.Begin(cdc.NewGame(deal.Scattered(seed, living), cdc.HW2))
		e.line.Forecast(&forecast)
		wins += forecast[side].Win
	}
	return wins > placements/2
}

// hasUntouchable reports whether side has a piece that no enemy can take by a
// step. A cannon might by a jump, but only if the piece stands still for it.
func hasUntouchable(living material.Set, side cdc.Color) bool {
	for kind := range cdc.Kind(cdc.NumKinds) {
		safe := living.Count(cdc.NewPiece(side, kind)) > 0
		for hunter := range cdc.Kind(cdc.NumKinds) {
			safe = safe && (!hunter.Takes(kind) || living.Count(cdc.NewPiece(side.Opponent(), hunter)) == 0)
		}
		if safe {
			return true
		}
	}
	return false
}
