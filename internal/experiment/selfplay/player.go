package selfplay

import (
	"context"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/samples"
)

// Player plays batches on one thread. Its zero value is ready.
type Player struct {
	plan   Plan
	tables *endgame.Tables
	state  *gamestate.State
	search *negascout.Search
}

// Play returns the sample file of a batch.
func (p *Player) Play(ctx context.Context, plan Plan, batch Batch) ([]byte, error) {
	if plan != p.plan {
		p.follow(plan)
	}
	games := make([]samples.Game, batch.Games)
	for i := range games {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		games[i] = p.play(prng.Derive(plan.Seed, uint64(batch.Number*BatchGames+i)))
	}
	return samples.Encode(games), nil
}

func (p *Player) follow(plan Plan) {
	if p.tables == nil || plan.TablePieces != p.plan.TablePieces {
		// Solving tables as games need them would make a game depend on those before it.
		p.tables = endgame.New("", nil)
		for _, ending := range endgame.Catalogue(plan.TablePieces) {
			p.tables.Prepare(ending, func() bool { return false })
		}
	}
	const bytesPerNode = 64 // the hash table is cleared for every game, so it should be no larger than needed
	config := negascout.Long()
	config.TableKB = min(config.TableKB, 64+plan.Nodes/(1<<10/bytesPerNode))
	p.plan, p.state = plan, gamestate.New(eval.New(plan.Weights), p.tables)
	p.search = negascout.New(p.state, config)
}

// choose plays for an ordinary match score, so that both sides have the same goal.
func (p *Player) choose(game *cdc.Game) negascout.Choice {
	p.state.Begin(game)
	p.search.Begin(negascout.Goal{Side: p.state.Board().Turn, DrawPoints: 0.5})
	return p.search.Choose(negascout.Limits{
		Interruptible: true,
		Enough:        func(nodes int) bool { return nodes >= p.plan.Nodes },
		Deepened:      func(negascout.Choice) bool { return float64(p.search.Nodes()) >= lastStart*float64(p.plan.Nodes) },
	})
}

// lastStart is the share of a ply's nodes after which no depth is begun. It would seldom get past its first move.
const lastStart = 0.7

func mustPlay(game *cdc.Game, ply cdc.Ply) {
	if err := game.Play(ply); err != nil {
		panic("selfplay: the search chose an illegal move: " + err.Error())
	}
}
