package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"

	"darkchess/games"
	"darkchess/games/checkers/internal/alphabeta"
	"darkchess/games/checkers/internal/rules"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

// A new evaluation or cutoff needs only a line here.
var (
	evaluations = map[string]alphabeta.Evaluation{"material": alphabeta.Material, "placement": alphabeta.Placement, "mobility": alphabeta.Mobility}
	cutoffs     = map[string]alphabeta.Cutoff{"fixed": alphabeta.Fixed, "quiet": alphabeta.Quiet, "selective": alphabeta.Selective}
)

type pair struct {
	evaluation, cutoff string
	// depth is zero for a player that deepens until its budget is spent.
	depth int
}

const deepest = 60

var pairs = map[string]pair{
	"sample":     {"material", "fixed", alphabeta.SampleDepth},
	"positional": {"placement", "quiet", 0},
	"mobile":     {"mobility", "selective", 0},
}

func declarePlayer(flags *flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
	name, given := "positional", pair{}
	for _, p := range []param.Param{
		param.NewChoice(&name, "player", slices.Sorted(maps.Keys(pairs)), "the `name` of an evaluation with its cutoff"),
		param.NewChoice(&given.evaluation, "evaluation", slices.Sorted(maps.Keys(evaluations)), "the `name` of another evaluation for that player"),
		param.NewChoice(&given.cutoff, "cutoff", slices.Sorted(maps.Keys(cutoffs)), "the `name` of another cutoff"),
		param.NewInt(&given.depth, "horizon", 1, deepest, "search to a horizon of `N` plies, whatever the budget"),
	} {
		flags.Func(p.Name, p.Help+": "+p.Range(), p.Set)
	}
	flags.Lookup("player").DefValue = name
	verbose := flags.Bool("verbose", false, "print each round of deepening")
	return func(seed uint64, log io.Writer) sideplayer.Player {
		chosen := pairs[name]
		p := &player{random: prng.Seeded(seed), fixedDepth: cmp.Or(given.depth, chosen.depth) > 0, search: alphabeta.Search{
			Evaluation: evaluations[cmp.Or(given.evaluation, chosen.evaluation)],
			Cutoff:     cutoffs[cmp.Or(given.cutoff, chosen.cutoff)],
			MaxHorizon: cmp.Or(given.depth, chosen.depth, deepest),
		}}
		if *verbose {
			p.search.Report = func(r alphabeta.Round) {
				fmt.Fprintf(log, "depth %2d  score %+8d  nodes %9d  best %v %s\n", r.Horizon, r.Score, r.Nodes, r.Move, r.Move.Places())
			}
		}
		return p
	}
}

type player struct {
	search     alphabeta.Search
	random     *prng.Stream
	fixedDepth bool
}

const nodesPerPlayout = 50

func (p *player) Choose(_ *games.Game, state games.State, budget protocol.Budget) sideplayer.Choice {
	game := state.(*rules.State)
	moves := game.Position().AppendMoves(nil)
	prng.Shuffle(p.random, moves)
	enough := budget.Start(nodesPerPlayout)
	if p.fixedDepth {
		enough = func(int) bool { return false }
	}
	best := p.search.Choose(game.History, moves, enough)
	// A lead of three men is halfway to a win.
	value := float64(best.Score) / float64(300+max(best.Score, -best.Score))
	return sideplayer.Choice{Move: game.Code(best.Move), Value: value, Nodes: best.Nodes, Depth: best.Horizon}
}
