package player

import (
	"cmp"
	"math"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// budget is what one search may spend, from the moment that it was made. Work is counted in playouts.
type budget struct {
	protocol.Budget
	exceeds func(work int) bool
	cancel  <-chan struct{}
	// pacer, unless nil, ends the search in place of Time, which is then its usual share of the clock.
	pacer *protocol.Pacer
	// charged is the work that went before the search. most is all that the search can use: none if the move is forced.
	charged, most int
	// ifDecided, unless zero, is work enough for a game that the search finds decided.
	ifDecided int
	// plyWork decides how deep a leaf is searched. Pondering takes the ply's, so that its values agree.
	plyWork int
}

func startBudget(limit protocol.Budget, cancel <-chan struct{}) budget {
	return budget{Budget: limit, exceeds: limit.Start(1), cancel: cancel, most: math.MaxInt, plyWork: limit.Work()}
}

// budgetFor joins the user's budget and the referee's clock.
func (p *Player) budgetFor(game *cdc.Game, allowance protocol.Allowance) budget {
	var pacer *protocol.Pacer
	if own := p.options.Budget; p.settings.Pacing && allowance.Whole > 0 && own.Count() == 0 {
		if !p.wholeGame { // the homework's server may tell of a game clock, and still forfeit a slow ply
			own.Time = cmp.Or(own.Time, protocol.MaxThinkingTime)
		}
		pacer, p.pacer.WholeGame = &p.pacer, p.wholeGame
		allowance.Time = pacer.Start(game, allowance, own.Time)
	}
	b := startBudget(p.options.Budget.Within(allowance), p.options.Cancel)
	if b.pacer = pacer; len(game.Position().AppendMoves(nil)) == 1 {
		b.most = 0
	}
	return b
}

func (b *budget) isSpent(work int) bool {
	select {
	case <-b.cancel:
		return true
	default:
	}
	return work >= b.most || b.pacer != nil && b.pacer.IsLate() || b.pacer == nil && b.exceeds(b.charged+work)
}

// isLate reports whether the time is up, or the search is cancelled.
func (b *budget) isLate() bool { return b.isSpent(0) }

// isHurried reports whether the ply is too short to wait for other threads, which a busy machine may be slow to run.
func (b *budget) isHurried() bool { return b.Count() == 0 && b.Time < time.Millisecond }
