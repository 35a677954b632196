package engine

import (
	"darkchess/internal/base/param"
	"darkchess/mcts"
)

// TreeParams declares the parameters of the tree search that need no knowledge of a game.
func TreeParams(c *mcts.Config, memoryMB *int) param.List {
	const most = 1_000_000
	return param.List{
		param.NewTechnique(&c.UCT.On, "uct", "UCT: add an exploration bonus to each child's mean"),
		param.NewFloat(&c.UCT.C, "c", 0, 10, "UCT's exploration constant, for values from -1 to 1").Of("uct"),
		param.NewSwitch(&c.UCT.Tuned, "ucb1-tuned", "scale UCT's bonus by each child's deviation").Of("uct"),
		param.NewSwitch(&c.UCT.Relative, "c-relative", "measure c in the evaluation's doubt, or without one in deviations of the parent's playouts"),

		param.NewTechnique(&c.RAVE.On, "rave", "RAVE: blend in all-moves-as-first means"),
		param.NewFloat(&c.RAVE.K, "rave-k", 0, most, "playouts at which a child's own mean weighs as much as RAVE's").Of("rave"),
		param.NewInt(&c.RAVE.Horizon, "rave-horizon", 0, 2000, "plies of each playout that RAVE counts").Of("rave"),

		param.NewInt(&c.RAVE.Until, "rave-until", 0, most, "playouts past which a node gathers no more for RAVE; 0 is never").Of("rave"),

		param.NewTechnique(&c.Pruning.On, "pruning", "progressive pruning: drop clearly worse children"),
		param.NewFloat(&c.Pruning.R, "prune-r", 0, 100, "standard errors on each side of a mean that pruning allows for").Of("pruning"),
		param.NewInt(&c.Pruning.MinVisits, "prune-min", 1, most, "playouts that a child needs before pruning compares it").Of("pruning"),
		param.NewFloat(&c.Pruning.MaxSigma, "prune-sigma", 0, 1, "largest standard error at which pruning compares a child").Of("pruning"),

		param.NewTechnique(&c.Expansion.On, "expansion", "node expansion policy: expand late, and admit children a few at a time"),
		param.NewInt(&c.Expansion.Visits, "expand-visits", 1, most, "playouts that a leaf needs before it gets children").Of("expansion"),
		param.NewInt(&c.Expansion.First, "expand-first", 1, 100, "children that a node admits at first").Of("expansion"),
		param.NewFloat(&c.Expansion.Growth, "expand-growth", 0, 100, "further children admitted, times the square root of the node's playouts").Of("expansion"),

		param.NewTechnique(&c.Temperature.On, "temperature", "temperature: admit promising children first"),
		param.NewFloat(&c.Temperature.Start, "temp-start", 0, 100, "temperature of a new node; 0 admits strictly by promise").Of("temperature"),
		param.NewFloat(&c.Temperature.Cooling, "temp-cooling", 1, most, "playouts after which a node's temperature has halved").Of("temperature"),

		param.NewTechnique(&c.DepthI.On, "depth-i", "depth-i search: enumerate the shallow tree before sampling"),
		param.NewInt(&c.DepthI.Depth, "depth", 1, 6, "plies that depth-i search enumerates").Of("depth-i"),

		param.NewTechnique(&c.Prior.On, "prior", "favour promising moves: by the learned policy, or without one by progressive bias"),
		param.NewFloat(&c.Prior.Weight, "prior-weight", 0, 100, "the power to which the policy is raised, or without one the first child's bonus after one batch, in the unit of c").Of("prior"),

		param.NewTechnique(&c.Solver.On, "solver", "MCTS-Solver: prove values, and answer at once when the root is proven"),

		param.NewFloat(&c.Caution, "caution", 0.01, 100, "the final choice marks a move down by this over the square root of its playouts, in the unit of c"),
		param.NewInt(&c.Batch, "batch", 1, 1024, "playouts from each leaf; multiples of 8 fill the lanes"),
		param.NewFloat(&c.Burst, "burst", 0, 1, "the share of a move's visits that it gets at once, before the search returns to the root"),
		param.NewInt(memoryMB, "memory", 1, 65536, "megabytes for the tree"),
	}
}
