package postmortem

import (
	"context"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
	"darkchess/internal/chess/record"
)

// Cause is a reason for lost points.
type Cause string

// The causes of a game that was not won. It gets the first that fits.
const (
	Forfeit       Cause = "lost by forfeit"
	LostBadStart  Cause = "lost from a bad start"
	LostFairStart Cause = "lost from a fair start"
	NotConverted  Cause = "drawn with material that usually wins"
	HeldBadStart  Cause = "drawn from a bad start"
	NoHunter      Cause = "drawn with an enemy that nothing can take"
	EvenlyMatched Cause = "drawn with material that usually does not win"
)

// placements is the number of random boards that judge a material.
const placements = 32

// whyNotWon returns the cause of a draw or a loss, and nothing for any other game.
func (e *Examiner) whyNotWon(ctx context.Context, c Case) Cause {
	switch {
	case c.Unfinished || c.Winner == c.Side:
		return ""
	case c.Forfeited:
		return Forfeit
	}
	side, living, lost := c.Side, material.LivingIn(c.Game.Position()), c.Winner != cdc.NoColor
	// A bad start is one that the side would more likely than not lose to an equal.
	switch badStart := e.startForecast(ctx, c)[side.Opponent()].Win > 0.5 && c.Game.PositionAt(0).Turn() != cdc.NoColor; {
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

func (e *Examiner) startForecast(ctx context.Context, c Case) eval.Forecast {
	start := cdc.NewGame(c.Game.PositionAt(0), c.Game.Rules())
	if record.FirstMover(c.Game) == gamestate.Mover(start.Position()).Opponent() {
		// The first flip showed another colour than the search assumes.
		swapped := e.forecast(ctx, start, c.Side.Opponent())
		return eval.Forecast{swapped[cdc.Black], swapped[cdc.Red]}
	}
	return e.forecast(ctx, start, c.Side)
}

func (e *Examiner) usuallyWins(living material.Set, side cdc.Color) bool {
	var (
		forecast eval.Forecast
		wins     float32
	)
	for seed := range uint64(placements) {
		e.state.Begin(cdc.NewGame(deal.Scattered(seed, living), cdc.HW2))
		e.state.Forecast(&forecast)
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
