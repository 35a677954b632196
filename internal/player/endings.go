package player

import (
	"time"

	"darkchess/cdc"
	"darkchess/internal/endgame"
	"darkchess/internal/engine"
)

const (
	// tablesShare is the part of a ply's budget that may go to tables.
	tablesShare = 0.4
	// capturesAhead is how many captures before an ending its table is begun.
	capturesAhead = 2
	// A table of five pieces takes about two seconds to solve, and a tenth of a
	// second to load. Plies shorter than these would not finish one in time to use it.
	shortestToSolveFive, shortestToLoadFive = 400 * time.Millisecond, 25 * time.Millisecond

	// A budget of playouts must not look at a clock, so it is converted at these rates.
	playoutTime, tableStepTime = 1500 * time.Nanosecond, 40 * time.Microsecond
)

// prepareTables spends a share of the ply on the tables that the game is nearest to.
func (g *guidedWalk) prepareTables(budget engine.Budget, allowance time.Duration) {
	living := g.line.Board().Living
	if g.tables == nil || living.Len() > endgame.MaxPieces-1+capturesAhead {
		return
	}
	limit := budget.Limit(allowance, playoutTime)
	stop := stopAfter(time.Duration(tablesShare*float64(limit)), budget.Playouts > 0)
	for size := 2; size <= endgame.MaxPieces; size++ {
		for _, ending := range endgame.Endings(living, size) {
			affordable := size < endgame.MaxPieces || limit >= shortestToSolveFive || limit >= shortestToLoadFive && g.tables.IsOnDisk(ending)
			if affordable && !g.tables.Prepare(ending, stop) {
				return
			}
		}
	}
}

func stopAfter(share time.Duration, countSteps bool) func() bool {
	if countSteps {
		return func() bool {
			share -= tableStepTime
			return share < -tableStepTime
		}
	}
	deadline := time.Now().Add(share)
	return func() bool { return time.Until(deadline) <= 0 }
}

// restrictRoot leaves the search only the moves that keep a table's verdict, and
// reports whether that is a win. The search still chooses among them: the
// quickest capture is often a sacrifice, which costs bonus.
func (g *guidedWalk) restrictRoot() (won bool) {
	verdict, known := g.line.Verdict()
	if !known || verdict.Loses() {
		return false
	}
	// Once a position has come twice, only steadily nearing the capture is sure
	// to avoid a third time.
	hurry := hasRecurred(g.game, g.game.Len()-g.game.Quiet(), 2)
	var kept []cdc.Move
	for _, move := range g.AppendMoves(nil) {
		g.Play(move)
		reply, _ := g.line.Verdict()
		keeps := !reply.Wins()
		if verdict.Wins() {
			nearer := g.game.Quiet() == 0 || reply.Distance() < verdict.Distance()
			keeps = !g.line.CanMove() || reply.Loses() && g.game.Occurrences() < 3 && (nearer || !hurry && g.game.Occurrences() == 1)
		}
		g.Undo()
		if keeps {
			kept = append(kept, move)
		}
	}
	g.rootMoves = kept
	return verdict.Wins() && kept != nil
}
