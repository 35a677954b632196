package postmortem

import (
	"cmp"
	"context"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/material"
)

// Mistake is a ply for which the search knows a better move.
type Mistake struct {
	// Ply counts from 1, so the position before it is [cdc.Game.PositionAt] Ply-1.
	Ply    int
	Played cdc.Ply
	Better cdc.Move
	// Cost is in expected points. A flip counts at its mean, so bad luck is no mistake.
	Cost  Points
	Cause Cause
	Phase Phase
}

// The causes of a [Mistake]. It gets the first that fits.
const (
	AllowedDraw   Cause = "allowed a draw"
	WrongFlip     Cause = "wrong flip"
	WrongCapture  Cause = "wrong capture"
	MissedCapture Cause = "missed a capture"
	HungPiece     Cause = "left a piece to be taken"
	WeakStep      Cause = "weak step"
)

// Phase is a part of the game, by the pieces that are left.
type Phase int

// The opening has more than 24 pieces, and the endgame 10 or fewer.
const (
	Opening Phase = iota
	Middlegame
	Endgame
	numPhases
)

func (p Phase) String() string { return [numPhases]string{"opening", "middlegame", "endgame"}[p] }

func phaseOf(position cdc.Position) Phase {
	switch pieces := material.LivingIn(position).Len(); {
	case pieces > 24:
		return Opening
	case pieces > 10:
		return Middlegame
	}
	return Endgame
}

const (
	// leastCost is about the bonus for a minister. Less is lost in the evaluation's noise.
	leastCost = 0.01
	// screening divides [Examiner.Nodes] for a first look, which clears most plies.
	screening = 10
)

// Mistakes returns the plies that cost a side points, the costliest first. It searches at
// most about 3 × [Examiner.Nodes] positions a ply, and fails only if ctx ends.
func (e *Examiner) Mistakes(ctx context.Context, game *cdc.Game, side cdc.Color) ([]Mistake, error) {
	e.search.Clear()
	var mistakes []Mistake
	// Going backwards, the hash table already knows the moves that were to come.
	for before := game.Clone(); before.Len() > 0 && ctx.Err() == nil; {
		mover, played := before.Position().Turn().Opponent(), before.Ply(before.Len()-1)
		if before.Undo(); mover != side || e.compare(ctx, before, played, e.Nodes/screening).Cost.Total < leastCost {
			continue
		}
		if mistake := e.compare(ctx, before, played, e.Nodes); mistake.Cost.Total >= leastCost {
			mistake.Cause = causeOf(game, mistake, e.search.Line(played.Move))
			mistakes = append(mistakes, mistake)
		}
	}
	slices.SortFunc(mistakes, func(a, b Mistake) int { return cmp.Or(cmp.Compare(b.Cost.Total, a.Cost.Total), a.Ply-b.Ply) })
	return mistakes, ctx.Err()
}

// compare searches the best move and the one played to the same depth, so that they share a horizon.
func (e *Examiner) compare(ctx context.Context, before *cdc.Game, played cdc.Ply, nodes int) Mistake {
	side := gamestate.Mover(before.Position())
	best := e.bestMove(ctx, before, side, nodes)
	mistake := Mistake{Ply: before.Len() + 1, Played: played, Better: best.Move, Phase: phaseOf(before.Position())}
	if best.Move != played.Move {
		limits := within(ctx, 3*nodes)
		limits.Depth, limits.Moves = best.Depth, []cdc.Move{played.Move}
		mistake.Cost = expected(best.Forecast, side).minus(expected(e.search.Choose(limits).Forecast, side))
	}
	return mistake
}

// causeOf takes the line that the search expects, from the move played on.
func causeOf(game *cdc.Game, m Mistake, line []cdc.Move) Cause {
	captures := func(position cdc.Position, move cdc.Move) bool { return position.At(move.To()).FaceUp() }
	before, played, ending := game.PositionAt(m.Ply-1), m.Played.Move, game.Ending()
	punished := len(line) > 1 && captures(game.PositionAt(m.Ply), line[1])
	switch {
	case m.Ply+1 >= game.Len() && (ending == cdc.Repetition || ending == cdc.QuietLimit):
		return AllowedDraw
	case played.IsFlip():
		return WrongFlip
	case captures(before, played):
		return WrongCapture
	case captures(before, m.Better) && (!punished || line[1].To() != played.To()):
		return MissedCapture
	case punished:
		return HungPiece
	}
	return WeakStep
}
