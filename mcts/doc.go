// Package mcts is a Monte-Carlo tree search for two-player, zero-sum games in
// which the players alternate. It knows a game only through [Game].
//
// Start reading at search.go. It has the only loop: select, expand, simulate, update.
// Each technique has a file of its own, and a switch and parameters in [Config]:
//
//	uct.go            UCT: which child to descend into, by a [Selection] rule, which is
//	                  one of ucb1.go, ucb1tuned.go, puct.go and thompson.go, or your own
//	halving.go        sequential halving, in place of that rule at the root
//	rave.go           RAVE: all-moves-as-first means, blended into UCT's
//	history.go        RAVE over the whole search, for new nodes
//	pruning.go        progressive pruning: dropping clearly worse children
//	expansion.go      the node expansion policy: late expansion, and progressive widening
//	temperature.go    temperature: the order in which a node is widened
//	depthi.go         depth-i search: the full tree to depth i comes first
//	prior.go          a game's policy
//	transposition.go  one node for a position, however it is reached
//	solver.go         MCTS-Solver: proven values
//	chance.go         chance nodes, for a game with dice or hidden pieces
//	burst.go          several iterations for one walk from the root
//	parallel.go       several threads in one tree
//
// tree.go holds the bounded arena of nodes, result.go chooses the move, and walk.go lets you
// read the tree. To start with a new game, take [DefaultConfig] and [RandomPlayouts].
//
// With the same game, random numbers and number of iterations, a search on one thread
// gives the same result on every processor. That is why products are written
// float64(x*y): it stops the compiler from fusing them with a sum.
package mcts
