package viewer

import (
	"context"
	"fmt"
	"sync"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/chess/material"
)

// endings keeps the tables of the ending that is being analysed, and of those that it leads to.
// An agent's own would not do: it solves none for a forced move, or in a short search.
type endings struct {
	mutex   sync.Mutex
	tables  *endgame.Tables
	rules   cdc.Rules
	largest material.Set
}

// maxSolveTime is a request's share of a table. The next request goes on from there.
const maxSolveTime = 3 * time.Second

// verdict says how a game that is not over would end under perfect play.
func (e *endings) verdict(ctx context.Context, game *cdc.Game) string {
	position := game.Position()
	living := material.LivingIn(position)
	switch {
	case position.Bitboard(cdc.FaceDown) != 0 || living.Len() > endgame.MaxPieces:
		return fmt.Sprintf("none: tables hold up to %d pieces, all face up", endgame.MaxPieces)
	case living.Side(position.Turn().Opponent()).Len() == 0:
		return fmt.Sprintf("%v wins: the other side has no piece", position.Turn())
	}
	verdict, known := e.probe(ctx, position, game.Rules())
	winner := position.Turn()
	switch {
	case !known:
		return "not solved yet: each search goes on with the table"
	case !verdict.Wins() && !verdict.Loses():
		return "a draw"
	case !fitsQuietLimit(game, verdict.Distance()):
		return "a draw: the quiet limit comes before the next capture"
	case verdict.Loses():
		if move, found := drawingMove(game); found {
			return fmt.Sprintf("a draw: %v ends the game", move)
		}
		winner = winner.Opponent()
	}
	text := fmt.Sprintf("%v wins; plies to the next capture: %d", winner, verdict.Distance())
	if hasRepeated(game) {
		text += ". A table ignores repetition, which may draw this game first"
	}
	return text
}

func (e *endings) probe(ctx context.Context, position cdc.Position, rules cdc.Rules) (endgame.Verdict, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	living := material.LivingIn(position)
	if e.tables == nil || e.rules != rules || !canLeave(e.largest, living) {
		e.tables, e.rules, e.largest = endgame.New("", func(error) {}), rules, living
		e.tables.Follow(rules)
	}
	ctx, cancel := context.WithTimeout(ctx, maxSolveTime)
	defer cancel()
	if !e.tables.Prepare(living, func() bool { return ctx.Err() != nil }) {
		return 0, false
	}
	squares := position.Setup().Squares
	return e.tables.Probe(living, &squares, ^position.Bitboard(cdc.Empty), position.Turn())
}

// canLeave reports whether captures can turn one material into another.
func canLeave(before, after material.Set) bool {
	for _, piece := range after.Pieces() {
		if after.Count(piece) > before.Count(piece) {
			return false
		}
	}
	return true
}

func fitsQuietLimit(game *cdc.Game, plies int) bool {
	return game.Quiet()+plies <= game.Rules().QuietLimit()
}

// drawingMove finds a move that draws at once.
func drawingMove(game *cdc.Game) (cdc.Move, bool) {
	game = game.Clone()
	for _, move := range game.Position().AppendMoves(nil) {
		_ = game.Play(cdc.Ply{Move: move}) // it is legal
		if game.Ending() != cdc.Unfinished && game.Winner() == cdc.NoColor {
			return move, true
		}
		game.Undo()
	}
	return 0, false
}

// hasRepeated reports whether any position since the last capture has come twice.
func hasRepeated(game *cdc.Game) bool {
	for game = game.Clone(); game.Occurrences() == 1 && game.Quiet() > 0; {
		game.Undo()
	}
	return game.Occurrences() > 1
}
