package boardset

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"darkchess/cdc"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/results/stats"
)

func (r Recipe) redShare(ctx context.Context, start cdc.Position, seed uint64) (float64, error) {
	games, err := r.playAll(ctx, start, seed, r.FairnessGames, func(int) cdc.Color { return cdc.NoColor })
	if err != nil {
		return 0, err
	}
	points := 0.0
	for _, game := range games {
		points += [...]float64{cdc.Red: 1, cdc.Black: 0, cdc.NoColor: 0.5}[game.Winner()]
	}
	return points / float64(len(games)), nil
}

func (r Recipe) classicScore(ctx context.Context, start cdc.Position, seed uint64) (stats.Estimate, error) {
	games, err := r.playAll(ctx, start, seed, 2*r.RankingPairs, func(game int) cdc.Color { return cdc.Color(game % 2) })
	if err != nil {
		return stats.Estimate{}, err
	}
	var pairs stats.Sample
	for i := 0; i < len(games); i += 2 {
		pairs.Add((games[i].Score(cdc.Red) + games[i+1].Score(cdc.Black)) / 2)
	}
	return pairs.Estimate(0, cdc.WinPoints+cdc.MaxBonus), nil
}

// playAll plays games on every core. In each, the classic preset has the side
// that classicSide names, if any, and the baseline has the rest.
func (r Recipe) playAll(ctx context.Context, start cdc.Position, seed uint64, count int, classicSide func(game int) cdc.Color) ([]*cdc.Game, error) {
	games := make([]*cdc.Game, count)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				games[i], err = r.play(start, prng.Derive(seed, uint64(i)), classicSide(i))
			}
			return err
		})
	}
	return games, group.Wait()
}

func (r Recipe) play(start cdc.Position, seed uint64, classicSide cdc.Color) (*cdc.Game, error) {
	var players [2]protocol.Player
	for side := range players {
		var err error
		if players[side], err = r.newPlayer(prng.Derive(seed, uint64(side)), cdc.Color(side) == classicSide); err != nil {
			return nil, err
		}
	}
	game := cdc.NewGame(start, cdc.HW2)
	for game.Ending() == cdc.Unfinished {
		if err := game.Play(cdc.Ply{Move: players[game.Position().Turn()].Choose(game, protocol.Allowance{})}); err != nil {
			return nil, err
		}
	}
	return game, nil
}

func (r Recipe) newPlayer(seed uint64, classic bool) (protocol.Player, error) {
	options := engine.DefaultOptions()
	options.Budget.Playouts, options.Seed, options.Rules, options.RulesKnown = r.Playouts, seed, cdc.HW2, true
	if r.Iterations > 0 {
		options.Budget = protocol.Budget{Iterations: r.Iterations}
	}
	if !classic {
		generator, err := prng.Lookup(prng.Default)
		if err != nil {
			return nil, err
		}
		return flatmc.New(generator, options), nil
	}
	settings, err := player.Preset("classic")
	if err != nil {
		return nil, err
	}
	settings.MemoryMB = 32 // a new tree for each game, so a small one
	return player.New(settings, options)
}
