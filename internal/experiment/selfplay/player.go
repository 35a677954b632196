package selfplay

import (
	"context"

	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/experiment/spar"
)

// Player plays batches on one thread. Its zero value is ready.
type Player struct {
	plan   Plan
	tables *endgame.Tables
	player *spar.Player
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
		games[i] = p.player.PlayItself(prng.Derive(plan.Seed, uint64(batch.Number*BatchGames+i)), plan.FaceDown)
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
	p.plan, p.player = plan, spar.NewPlayer(eval.New(plan.Weights), p.tables, plan.Nodes)
}
