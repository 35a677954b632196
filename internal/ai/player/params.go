package player

import (
	"slices"

	"darkchess/internal/ai/negascout"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol/engine"
)

//go:generate go test -run TestTheParameterReferenceIsCurrent -update

// Params declares every parameter, bound to the fields of s. Only the switches of
// the search that s names, MCTS by default, count as techniques.
func (s *Settings) Params() param.List {
	all := slices.Concat(s.treeParams(), s.sharedParams(), s.negaScoutParams())
	for _, unused := range s.UnusedParams() {
		all[slices.IndexFunc(all, func(p param.Param) bool { return p.Name == unused.Name })].Technique = false
	}
	return all
}

// UnusedParams returns those of the search that s does not name.
func (s *Settings) UnusedParams() param.List {
	if s.Algorithm == NegaScout {
		return s.treeParams()
	}
	return s.negaScoutParams()
}

func (s *Settings) sharedParams() param.List {
	k := &s.Knowledge
	evaluation := param.NewSwitch(&k.Evaluation, "evaluation", "judge positions with the learned evaluation; NegaScout and all additions but the solver and the prior need it")
	evaluation.Technique = s.Algorithm != NegaScout
	return param.List{
		param.NewChoice(&s.Algorithm, "search", []string{Auto, MCTS, NegaScout}, "the search; auto is MCTS in a game that begins face up, and NegaScout in any other"),
		evaluation,
		param.NewFloat(&k.DrawPoints, "draw", 0, 1, "points that the evaluation counts for a draw, where a win is 1"),
		param.NewFloat(&k.WholeGameDrawPoints, "draw-whole", 0, 1, "the same in a game that begins with face-down pieces"),
		param.NewTechnique(&k.Tables, "tables", "endgame tables, solved during play or read from --tables-folder").Of("evaluation"),
		param.NewInt(&s.Threads, "threads", 1, 256, "threads that share the tree or the hash table; with more than one, no game repeats"),
		param.NewSwitch(&s.Ponder, "ponder", "think in the opponent's time, for up to four times the last ply's budget; no game repeats then"),
		param.NewSwitch(&s.ServerRules, "server-rules", "obey the draw rules that a server sends"),
		param.NewSwitch(&s.Pacing, "pacing", "on a game clock, think longer where the best move changes or the value falls"),
	}
}

func (s *Settings) negaScoutParams() param.List {
	c := &s.NegaScout
	return param.List{
		param.NewInt(&s.MaxDepth, "max-depth", 1, negascout.MaxDepth, "NegaScout: the last depth of iterative deepening"),
		param.NewTechnique(&c.Table, "hash", "NegaScout: the transposition table"),
		param.NewInt(&c.TableKB, "hash-kb", 1, 2<<20, "NegaScout: the size of that table in kilobytes, rounded down to a power of two").Of("hash"),
		param.NewTechnique(&c.Ordering, "ordering", "NegaScout: order steps by killer moves and history"),
		param.NewTechnique(&c.Policy, "policy", "NegaScout: order and reduce moves by the learned policy"),
		param.NewTechnique(&c.Quiescence, "quiescence", "NegaScout: follow captures past the depth"),
		param.NewTechnique(&c.Aspiration, "aspiration", "NegaScout: aspiration windows"),
		param.NewFloat(&c.Window, "window", 0, 2, "NegaScout: how far that window reaches on each side of the last value").Of("aspiration"),
		param.NewTechnique(&c.Star1, "star1", "NegaScout: Star1 pruning at flips"),
		param.NewTechnique(&c.Probing, "probing", "NegaScout: refute a flip by a null window for each outcome, after Star2"),
		param.NewTechnique(&c.Reductions, "reductions", "NegaScout: the inexact savings, such as less depth for late moves and flips"),
		param.NewInt(&c.FlipCost, "flip-cost", 1, negascout.MaxDepth, "NegaScout: the depth that a flip uses up").Of("reductions"),
		param.NewInt(&c.FlipDepth, "flip-depth", 1, negascout.MaxDepth, "NegaScout: below the root, a pass stands for the flips where less depth than this is left").Of("reductions"),
	}
}

func (s *Settings) treeParams() param.List {
	const most = 1_000_000
	c, k := &s.Search, &s.Knowledge
	retiredNodes, retiredMargin, retiredShare, retiredMoves := 300, 0.02, 0.7, 8
	return append(engine.TreeParams(c, &s.MemoryMB),
		param.NewTechnique(&c.Transpositions.On, "transpositions", "share a position's node among the ways that lead to it").Of("evaluation"),
		param.NewFloat(&c.Expansion.Reduction, "expand-reduction", 0, 10, "how far below its parent a waiting child is expected to be, in the unit of c").Of("evaluation"),
		param.NewFloat(&c.RAVE.History, "rave-history", 0, 100, "the weight, in a new node's priors, of how well each move did elsewhere").Of("rave"),
		param.NewFloat(&c.UCT.Spread, "spread", 0, 1, "the share of the unit of c that follows the deviation of a node's values").Of("evaluation"),
		param.NewFloat(&k.LeastDoubt, "least-doubt", 0, 1, "the unit of c where the evaluation is sure of the result").Of("evaluation"),
		param.NewFloat(&c.Window, "leaf-window", 0, 100, "how far from its parent's mean a new leaf is judged exactly, in the unit of c; 0 is everywhere").Of("evaluation"),

		param.NewTechnique(&k.Tactics, "tactics", "judge a leaf by a short alpha-beta search, at least of its captures").Of("evaluation"),
		param.NewInt(&k.Leaves, "leaves", 1, 1<<30, "a ply whose budget is more playouts than this searches each leaf deeper").Of("tactics"),
		param.NewInt(&retiredNodes, "tactics-nodes", 1, 100_000, "").Retire(),
		param.NewFloat(&retiredMargin, "tactics-margin", 0, 2, "").Retire(),

		param.NewTechnique(&k.Cutoff, "cutoff", "early playout termination: follow the policy, stop and evaluate").Of("evaluation"),
		param.NewInt(&k.CutoffPlies, "cutoff-plies", 1, 60, "plies before a playout stops").Of("cutoff"),

		param.NewTechnique(&c.Minimax.On, "minimax", "implicit minimax backups of the evaluation").Of("evaluation"),
		param.NewFloat(&c.Minimax.Weight, "minimax-weight", 0, 1, "share of the minimax value beside the playouts' mean").Of("minimax"),
		param.NewFloat(&c.Minimax.LeafWeight, "minimax-leaf", 0, 1, "share of a leaf's minimax value in its playouts' values").Of("minimax"),

		param.NewFloat(&k.WeakOdds, "weak-odds", 0, most, "the odds that the opponent is weak, before its moves tell; hope needs 4, or 0.1 in a lost game"),
		param.NewTechnique(&k.Hope, "hope", "against a weak opponent, play for the points that such games really bring").Of("evaluation"),
		param.NewFloat(&k.HopeWeight, "hope-weight", 0, 1, "the share of the model of that opponent in the chance of winning, beside good play's").Of("hope"),
		param.NewTechnique(&s.traps, "traps", "").Of("evaluation").Retire(),
		param.NewFloat(&retiredShare, "trap-share", 0, 0.8, "").Retire(),
		param.NewInt(&retiredMoves, "trap-moves", 1, 100, "").Retire(),

		param.NewSwitch(&s.Reuse, "reuse", "keep the subtree from one ply to the next"),
		engine.GeneratorParam(&s.Generator),
	)
}
