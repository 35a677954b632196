package player

import (
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/protocol"
)

const (
	// tablesShare is the part of a ply's budget that may go to tables.
	tablesShare = 0.4
	// capturesAhead is how many captures before an ending its table is begun.
	capturesAhead = 2
	// A table of five pieces takes about two seconds to solve, and a tenth of a
	// second to load. Plies shorter than these would not finish one in time to use it.
	shortestToSolveFive, shortestToLoadFive = 400 * time.Millisecond, 25 * time.Millisecond
	// tableStepTime converts a counted budget, which must not look at a clock.
	tableStepTime = 40 * time.Microsecond
	// workWhenWon is enough to choose among moves that the tables say all win.
	workWhenWon = 10_000
)

// consultTables puts the state at a task's position, and narrows the task to what the tables leave open. k may be nil.
func (k *knowledge) consultTables(t *task) {
	if k == nil {
		return
	}
	k.begin(t)
	k.prepareTables(&t.budget)
	var won bool
	if t.moves, won = k.keepingMoves(t.game); won {
		t.budget.most = min(t.budget.most, workWhenWon)
	}
}

// prepareTables spends a share of the ply on the tables that the game is nearest to.
func (k *knowledge) prepareTables(b *budget) {
	living, limit := k.state.Board().Living, b.Duration(protocol.PlayoutTime)
	if k.tables == nil || b.most == 0 || living.Len() > endgame.MaxPieces-1+capturesAhead {
		return
	}
	stop := stopAfter(time.Duration(tablesShare*float64(limit)), b.Count() > 0)
	for size := 2; size <= endgame.MaxPieces; size++ {
		for _, ending := range endgame.Endings(living, size) {
			affordable := size < endgame.MaxPieces || limit >= shortestToSolveFive || limit >= shortestToLoadFive && k.tables.IsOnDisk(ending)
			if affordable && !k.tables.Prepare(ending, stop) {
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

// keepingMoves returns the moves of the state's root that keep a table's verdict, or
// nil for all, and whether that is a win. A search still chooses among them: the
// quickest capture is often a sacrifice, which costs bonus.
func (k *knowledge) keepingMoves(game *cdc.Game) (kept []cdc.Move, won bool) {
	verdict, known := k.state.Verdict()
	if !known || verdict.Loses() {
		return nil, false
	}
	// Once a position has come twice, only steadily nearing the capture is sure
	// to avoid a third time. Where the second time draws, that holds from the start.
	hurry := game.Rules().Repetitions() == 2 || hasRecurred(game, game.Len()-game.Quiet(), 2)
	game = game.Clone()
	for _, move := range k.state.AppendMoves(nil) {
		mustPlay(game, cdc.Ply{Move: move})
		k.state.Play(move)
		reply, _ := k.state.Verdict()
		keeps := !reply.Wins()
		if verdict.Wins() {
			nearer := game.Quiet() == 0 || reply.Distance() < verdict.Distance()
			keeps = k.state.Lost() || reply.Loses() && !game.OccursTooOften() && (nearer || !hurry && game.Occurrences() == 1)
		}
		game.Undo()
		k.state.Undo()
		if keeps {
			kept = append(kept, move)
		}
	}
	return kept, verdict.Wins() && kept != nil
}
