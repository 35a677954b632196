package player

import (
	"cmp"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/protocol"
)

// isPaced reports whether the pacer, and no fixed budget, says when a ply ends.
func (p *Player) isPaced(allowance protocol.Allowance) bool {
	return p.settings.Pacing && allowance.Whole > 0 && p.options.Budget.Playouts == 0
}

// pace starts the pacer where it has a say, and then puts its share in the allowance.
func (p *Player) pace(game *cdc.Game, allowance protocol.Allowance) protocol.Allowance {
	if p.isPaced(allowance) {
		limit := p.options.Budget.Time
		if p.kind == homework { // its server may tell of a game clock, and still forfeit a slow ply
			limit = cmp.Or(limit, protocol.MaxThinkingTime)
		}
		p.pacer.WholeGame = p.kind == wholeGame
		allowance.Time = p.pacer.Start(game, allowance, limit)
	}
	return allowance
}

// watchDepths makes each depth of NegaScout a stage for the pacer.
func (p *Player) watchDepths(allowance protocol.Allowance) func(negascout.Choice) bool {
	if !p.isPaced(allowance) {
		return nil
	}
	return func(choice negascout.Choice) bool { return p.pacer.IsSettled(choice.Move, valueOf(choice.Score), 1) }
}

// treePatience makes up for a kept tree, whose best move seldom changes: it would spend half of what NegaScout does.
const treePatience = 1.75

// watchTree makes each doubling of the tree search's leaves a stage for the pacer.
func (p *Player) watchTree(allowance protocol.Allowance, enough func(work int) bool) func(work int) bool {
	if !p.isPaced(allowance) {
		return enough
	}
	leaves := 0
	return func(work int) bool {
		if leaves++; leaves&(leaves-1) != 0 {
			return enough(work)
		}
		best, value := p.tree.Best()
		return enough(work) || p.pacer.IsSettled(best, value, treePatience)
	}
}

// isHurried reports whether the ply is too short to wait for other threads, which a busy machine may be slow to run.
func (p *Player) isHurried() bool { return p.budget.Playouts == 0 && p.budget.Time < time.Millisecond }
