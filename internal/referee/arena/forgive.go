package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Pardon is a fault that did not forfeit the game: see [Limits.Forgive].
type Pardon struct {
	Fault Forfeit `json:"fault"`
	// After is the number of plies that had been played.
	After int `json:"after"`
}

func (l Limits) checkForgiveness(v Variant) error {
	if traits := v.Traits(); l.Forgive && !traits.resumable {
		return fmt.Errorf("faults in %s cannot be forgiven, since its engines cannot rejoin a game", traits.Name)
	}
	return nil
}

// forgive starts an engine afresh if err is a fault that it may commit, and tells it the
// game so far. It returns nil if the game can go on.
func (r *referee) forgive(ctx context.Context, err error) error {
	fault, isFault := errors.AsType[*Forfeit](err)
	if !isFault || !r.game.Job.Limits.Forgive || fault.Cause == Late ||
		slices.ContainsFunc(r.game.Pardons, func(p Pardon) bool { return p.Fault.Side == fault.Side }) {
		return err
	}
	side := fault.Side
	r.game.Pardons = append(r.game.Pardons, Pardon{*fault, len(r.moves)})
	r.dismiss(side)
	spent := r.contestants[side].spent
	if err := r.start(ctx, side); err != nil {
		return r.contestants[side].fault(Crash, "%v", err)
	}
	r.contestants[side].spent = spent
	return r.links[side].setUp(ctx)
}
