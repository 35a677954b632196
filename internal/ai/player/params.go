package player

import (
	"slices"

	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/opponent"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

//go:generate go test -run TestTheParameterReferenceIsCurrent -update

// Games describes what the agent is to play, on which it depends whether some parameters have an effect.
type Games struct {
	// FaceUp and FaceDown say how games begin. Both may be set.
	FaceUp, FaceDown bool
	GameClock        bool
	// OwnReferee is set if the referee gives its rules on the command line, as ours does.
	OwnReferee bool
	Budget     protocol.Budget
}

// Params declares every parameter, bound to the fields of s, for games of any kind.
func (s *Settings) Params() param.List {
	return s.ParamsIn(Games{FaceUp: true, FaceDown: true, GameClock: true})
}

// ParamsIn is [Settings.Params] for some games.
func (s *Settings) ParamsIn(games Games) param.List {
	return slices.Concat(s.treeParams(games), s.sharedParams(games), s.negaScoutParams(games))
}

func when(otherwise string, holds func() bool) param.Need {
	return param.Need{Holds: holds, Otherwise: otherwise}
}

func (s *Settings) playedBy(algorithm string, games Games) param.Need {
	return when("on the search that would play: set search to the other one", func() bool {
		return games.FaceUp && s.SearchFor(false) == algorithm || games.FaceDown && s.SearchFor(true) == algorithm
	})
}

func (s *Settings) sharedParams(games Games) param.List {
	k, evaluated := &s.Knowledge, param.On(&s.Knowledge.Evaluation, "evaluation")
	evaluation := param.NewSwitch(&k.Evaluation, "evaluation", "judge positions with the learned networks, and not by random playouts alone")
	evaluation.Technique = s.playedBy(MCTS, games).Holds()
	return param.List{
		param.NewChoice(&s.Algorithm, "search", []string{Auto, MCTS, NegaScout}, "the search, where auto means MCTS for a game that begins face up and NegaScout for any other").If(evaluated),
		evaluation,
		param.NewFloat(&k.DrawPoints, "draw", 0, 1, "points that the evaluation counts for a draw, where a win is 1").
			If(when("in a game that begins face down: vary draw-whole", func() bool { return games.FaceUp }), evaluated),
		param.NewFloat(&k.WholeGameDrawPoints, "draw-whole", 0, 1, "the same in a game that begins with face-down pieces").
			If(when("in a game that begins face up: vary draw", func() bool { return games.FaceDown }), evaluated),
		param.NewTechnique(&k.Tables, "tables", "endgame tables, solved during play or read from --tables-folder").If(evaluated),
		param.NewInt(&s.Threads, "threads", 1, 256, "threads that share the tree or the hash table, at most one a core; with more than one, a seed does not reproduce a game"),
		param.NewSwitch(&s.Ponder, "ponder", "think in the opponent's time, for up to four times the last ply's budget; a seed then does not reproduce a game"),
		param.NewSwitch(&s.ServerRules, "server-rules", "obey the draw rules that a server sends").
			If(when("under our referee, which gives the rules on the command line", func() bool { return !games.OwnReferee })),
		param.NewSwitch(&s.Pacing, "pacing", "on a game clock, think longer where the best move changes or the value falls").
			If(when("unless a game clock decides the time: give a clock, and no playouts", func() bool { return games.GameClock && games.Budget.Count() == 0 })),
	}
}

func (s *Settings) negaScoutParams(games Games) param.List {
	c := &s.NegaScout
	flips, reductions := when("in a game that begins face up", func() bool { return games.FaceDown }), param.On(&c.Reductions, "reductions")
	horizon := when(flips.Otherwise, func() bool { return games.FaceDown || c.LateSteps > 0 }) // late steps are skipped only where flips are
	return param.List{
		param.NewInt(&s.MaxDepth, "max-depth", 1, negascout.MaxDepth, "NegaScout: the last depth of iterative deepening"),
		param.NewTechnique(&c.Table, "hash", "NegaScout: the transposition table"),
		param.NewInt(&c.TableKB, "hash-kb", 1, 2<<20, "NegaScout: the size of that table in kilobytes, rounded down to a power of two").If(param.On(&c.Table, "hash")),
		param.NewTechnique(&c.Ordering, "ordering", "NegaScout: order steps by killer moves and history"),
		param.NewTechnique(&c.Policy, "policy", "NegaScout: order and reduce moves by the learned policy"),
		param.NewTechnique(&c.Quiescence, "quiescence", "NegaScout: follow captures past the depth"),
		param.NewTechnique(&c.Aspiration, "aspiration", "NegaScout: aspiration windows"),
		param.NewFloat(&c.Window, "window", 0, 2, "NegaScout: how far an aspiration window reaches on each side of the last value").If(param.On(&c.Aspiration, "aspiration")),
		param.NewTechnique(&c.Star1, "star1", "NegaScout: Star1 pruning at flips").If(flips),
		param.NewTechnique(&c.Probing, "probing", "NegaScout: first try to show cheaply that a flip is no better than a move already found").If(flips),
		param.NewTechnique(&c.Reductions, "reductions", "NegaScout: the inexact savings, such as less depth for late moves and flips"),
		param.NewInt(&c.FlipCost, "flip-cost", 1, negascout.MaxDepth, "NegaScout: the depth that a flip uses up").If(flips, reductions),
		param.NewInt(&c.FlipDepth, "flip-depth", 1, negascout.MaxDepth, "NegaScout: with less depth than this left, one null move is searched in place of all flips, except at the root").If(horizon, reductions),
	}.If(s.playedBy(NegaScout, games))
}

func (s *Settings) treeParams(games Games) param.List {
	c, k := &s.Search, &s.Knowledge
	var (
		expansion, hope = param.On(&c.Expansion.On, "expansion"), param.On(&k.Hope, "hope")

		longer    = when("while playouts stop within it: raise cutoff-plies", func() bool { return !k.Evaluation || !k.Cutoff || c.RAVE.Horizon < k.CutoffPlies })
		sampled   = when("while a leaf is expanded before its first playout", func() bool { return c.Expansion.On && c.Expansion.Visits > c.Batch })
		weighs    = when("under UCB1, which tries every move that it may", func() bool { return c.UCT.Selection != mcts.UCB1{} && c.UCT.Selection != mcts.UCB1Tuned{} })
		homework  = when("in a game that begins face down", func() bool { return games.FaceUp })
		predicted = when("while no reply is predicted: raise hope-weight", func() bool { return k.HopeWeight > 0 })
		learned   = when("while --weights are judged by, and not hope's own networks", func() bool { return k.Weights == "" || k.HopeModel != "" })
		tested    = when("while the opponent is never taken for the baseline: raise weak-odds", func() bool { return k.WeakOdds > opponent.SettledOdds })
	)
	guided := param.List{
		param.NewTechnique(&c.Prior.On, "prior", "favour the moves that the learned policy rates highly"),
		param.NewFloat(&c.Prior.Weight, "prior-weight", 0, 100, "the power to which the policy is raised").
			If(when("while prior and rave-history are off", func() bool { return c.Prior.On || c.RAVE.On && c.RAVE.History > 0 })),
		param.NewTechnique(&c.Transpositions.On, "transpositions", "share a position's node among the ways that lead to it"),
		param.NewFloat(&c.Expansion.Reduction, "expand-reduction", 0, 10, "a waiting child is taken to be worth its parent's mean less this, in the unit of c").If(expansion, weighs),
		param.NewFloat(&c.RAVE.History, "rave-history", 0, 100, "the weight, in a new node's priors, of how well each move did elsewhere").If(param.On(&c.RAVE.On, "rave")),
		param.NewFloat(&c.UCT.Spread, "spread", 0, 1, "how much of the unit of c comes from the deviation of a node's values; the rest is the evaluation's uncertainty").If(param.On(&c.UCT.Relative, "c-relative")),
		param.NewFloat(&k.LeastDoubt, "least-doubt", 0, 1, "the least uncertainty that an evaluation is given, so that a decided game is still explored"),
		param.NewFloat(&c.Window, "leaf-window", 0, 100, "how far the window of a leaf's alpha-beta search reaches from its parent's mean, in the unit of c; 0 is no limit"),
		param.NewTechnique(&k.Tactics, "tactics", "judge a leaf by a short alpha-beta search, at least of its captures"),
		param.NewInt(&k.Leaves, "leaves", 1, 1<<30, "with a budget above this many playouts, each leaf gets a deeper search, so that fewer nodes are made and the tree fits in memory").If(param.On(&k.Tactics, "tactics")),
		param.NewTechnique(&k.Cutoff, "cutoff", "early playout termination: stop a playout, and evaluate its position").If(sampled),
		param.NewInt(&k.CutoffPlies, "cutoff-plies", 1, 60, "plies before a playout stops").If(param.On(&k.Cutoff, "cutoff"), sampled),
		param.NewFloat(&k.WeakOdds, "weak-odds", 0, 1_000_000, "the odds at the start that the opponent is the baseline; its moves change them, and hope is used while they are 4 to 1 or more").If(homework, hope),
		param.NewTechnique(&k.Hope, "hope", "play for the baseline's mistakes: expect its likely replies, and judge a position by the score to be had against it").If(homework, tested),
		param.NewFloat(&k.HopeWeight, "hope-weight", 0, 1, "the share of visits at the baseline's nodes that go to its likely replies; the rest look for its best").If(homework, hope, tested),
		param.NewFloat(&k.HopeSkill, "hope-skill", 1, 1000, "multiplies the learned odds of beating the baseline; with more, the agent risks more to keep its lead in material").If(homework, hope, tested, learned),
		param.NewFloat(&k.ReplyPlayouts, "reply-playouts", 0, 100, "real playouts that help to predict the baseline's next reply, for each visit of its node").If(homework, hope, tested, predicted),
	}.If(param.On(&k.Evaluation, "evaluation"))
	others := param.List{param.NewSwitch(&s.Reuse, "reuse", "keep the subtree from one ply to the next"), engine.GeneratorParam(&s.Generator)}
	return slices.Concat(engine.TreeParams(c, &s.MemoryMB, longer), guided, others).If(s.playedBy(MCTS, games))
}
