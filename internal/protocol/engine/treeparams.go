package engine

import (
	"slices"

	"darkchess/internal/base/param"
	"darkchess/mcts"
)

// Rule is a selection rule with its name.
type Rule struct {
	Name      string
	Selection mcts.Selection
}

var rules = []Rule{{"ucb1", mcts.UCB1{}}, {"ucb1-tuned", mcts.UCB1Tuned{}}, {"puct", mcts.PUCT{}}, {"thompson", mcts.Thompson{}}}

// SelectionParam declares the choice among the project's rules and some more.
func SelectionParam(c *mcts.Config, more ...Rule) param.Param {
	var (
		names  []string
		values []mcts.Selection
	)
	for _, rule := range slices.Concat(rules, more) {
		names, values = append(names, rule.Name), append(values, rule.Selection)
	}
	return param.NewOneOf(&c.UCT.Selection, "selection", names, values, "the selection rule, which decides how much a child is explored")
}

// TreeParams declares the parameters of the tree search that need no knowledge of a game.
// The horizon of RAVE has some further needs, if the game's playouts are short.
func TreeParams(c *mcts.Config, memoryMB *int, forHorizon ...param.Need) param.List {
	const most = 1_000_000
	var (
		uct, rave, pruning = param.On(&c.UCT.On, "uct"), param.On(&c.RAVE.On, "rave"), param.On(&c.Pruning.On, "pruning")
		expansion, depthI  = param.On(&c.Expansion.On, "expansion"), param.On(&c.DepthI.On, "depth-i")
		temperature        = param.On(&c.Temperature.On, "temperature")

		warm     = param.Need{Holds: func() bool { return c.Temperature.Start > 0 }, Otherwise: "while temp-start is 0"}
		heldBack = param.Need{Holds: func() bool { return c.DepthI.Depth > 1 || c.Expansion.On && !c.Halving }, Otherwise: "at depth 1 while every move of the root is tried anyway"}
		atWill   = param.Need{Holds: func() bool { return !c.Halving }, Otherwise: "while halving is on, which hands out visits one at a time"}
	)
	return param.List{
		param.NewTechnique(&c.UCT.On, "uct", "UCT: add an exploration bonus to each child's mean"),
		SelectionParam(c),
		param.NewFloat(&c.UCT.C, "c", 0, 10, "UCT's exploration constant, for values from -1 to 1").If(uct),
		param.NewSwitch(&c.UCT.Relative, "c-relative", "multiply c by how uncertain the node's value is"),
		param.NewSwitch(&c.Halving, "halving", "choose at the root by sequential halving, and by the selection rule only below it"),

		param.NewTechnique(&c.RAVE.On, "rave", "RAVE: blend in all-moves-as-first means"),
		param.NewFloat(&c.RAVE.K, "rave-k", 0, most, "visits at which a child's own mean weighs as much as RAVE's").If(rave),
		param.NewInt(&c.RAVE.Horizon, "rave-horizon", 0, 2000, "RAVE counts only this many plies from the start of a playout").If(rave).If(forHorizon...),
		param.NewInt(&c.RAVE.Until, "rave-until", 0, most, "visits at which a node stops gathering for RAVE; at 0 it never stops").If(rave),

		param.NewTechnique(&c.Pruning.On, "pruning", "progressive pruning: drop clearly worse children"),
		param.NewFloat(&c.Pruning.R, "prune-r", 0, 100, "standard errors on each side of a mean that pruning allows for").If(pruning),
		param.NewInt(&c.Pruning.MinVisits, "prune-min", 1, most, "visits that a child needs before pruning compares it").If(pruning),
		param.NewFloat(&c.Pruning.MaxSigma, "prune-sigma", 0, 1, "largest standard error at which pruning compares a child").If(pruning),

		param.NewTechnique(&c.Expansion.On, "expansion", "node expansion policy: expand late, and widen a node a child at a time"),
		param.NewInt(&c.Expansion.Visits, "expand-visits", 1, most, "visits that a leaf needs before it gets children").If(expansion),
		param.NewInt(&c.Expansion.First, "expand-first", 1, 100, "children that a node may search at first").If(expansion),
		param.NewFloat(&c.Expansion.Growth, "expand-growth", 0, 100, "a node may search this many further children, times the square root of its visits").If(expansion),

		param.NewTechnique(&c.Temperature.On, "temperature", "temperature: draw the next waiting child to let in at random, favouring those that look good"),
		param.NewFloat(&c.Temperature.Start, "temp-start", 0, 100, "temperature of a new node; at 0 the waiting child that looks best is always let in next").If(temperature),
		param.NewFloat(&c.Temperature.Cooling, "temp-cooling", 1, most, "visits after which a node's temperature has halved").If(temperature, warm),

		param.NewTechnique(&c.DepthI.On, "depth-i", "depth-i search: enumerate the shallow tree before sampling").If(heldBack),
		param.NewInt(&c.DepthI.Depth, "depth", 1, 6, "depth-i search tries every line of this many plies from the root").If(depthI),

		param.NewTechnique(&c.Solver.On, "solver", "MCTS-Solver: prove values, and answer at once when the root is proven"),

		param.NewFloat(&c.Caution, "caution", 0.01, 100, "the final choice marks a move down by this over the square root of its visits, in the unit of c"),
		param.NewInt(&c.Batch, "batch", 1, 1024, "playouts from each leaf; multiples of 8 are quickest, as eight run at once"),
		param.NewFloat(&c.Burst, "burst", 0, 1, "a chosen move gets this share of its visits so far in a row: at 0.2, one with 100 visits gets 20 more").If(atWill),
		param.NewInt(memoryMB, "memory", 1, 65536, "megabytes for the tree"),
	}
}
