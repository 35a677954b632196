package study

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/starts"
	"darkchess/internal/ai/playout"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// speedFile is named after the journal's start, so that a fresh run in the
// same folder measures again.
func (g *generators) speedFile() string {
	return filepath.Join(g.Dir(), "speed-"+g.header.Created.Format("20060102T150405")+".json")
}

// keptSpeeds returns an earlier process's measurements, unless a kill tore them.
func (g *generators) keptSpeeds() (rows []summary.Generator, found bool) {
	data, err := os.ReadFile(g.speedFile())
	found = err == nil && json.Unmarshal(data, &rows) == nil && len(rows) == len(g.settings)
	return rows, found
}

func (g *generators) timingLeft() time.Duration {
	if _, found := g.keptSpeeds(); found {
		return 0
	}
	const speeds = 2 // numbers and playouts
	return time.Duration(speeds*len(g.settings)*g.spec.Generators.Timings) * g.spec.Generators.Timing
}

// speeds measures once a run, while no game is being played.
func (g *generators) speeds(ctx context.Context) ([]summary.Generator, error) {
	if rows, found := g.keptSpeeds(); found {
		return rows, nil
	}
	rows, err := g.measure(ctx)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(rows)
	if err != nil {
		return nil, err
	}
	return rows, os.WriteFile(g.speedFile(), data, 0o666)
}

// measure lets the generators take turns, so that a change in the machine's
// speed widens the intervals and favours none of them.
func (g *generators) measure(ctx context.Context) ([]summary.Generator, error) {
	playoutRate, err := g.playoutMeter()
	if err != nil {
		return nil, err
	}
	all, spec := prng.Generators(), g.spec.Generators
	numbers, playouts := make([]stats.Sample, len(all)), make([]stats.Sample, len(all))
	for range spec.Timings {
		for i, generator := range all {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			source := generator.New(g.spec.Seed)
			numbers[i].Add(numberRate(source, spec.Timing))
			playouts[i].Add(playoutRate(source))
		}
	}
	rows := make([]summary.Generator, len(all))
	for i, generator := range all {
		if rows[i] = (summary.Generator{Name: generator.Name, Bits: generator.Bits}); spec.Timings > 0 {
			rows[i].NumbersPerSecond, rows[i].PlayoutsPerSecond = numbers[i].Rate(), playouts[i].Rate()
		}
	}
	return rows, nil
}

// playoutMeter returns what measures a generator's playouts a second, from the study's first boards.
func (g *generators) playoutMeter() (func(prng.Source) float64, error) {
	const boards = 10
	d := g.spec.Generators.Timing
	if game := catalog.Find(g.spec.Game); game != nil {
		states := make([]uniform.State[games.Move, games.Result], boards)
		for i := range states {
			state, err := starts.Parse(game, g.board(i).Start)
			if err != nil {
				return nil, err
			}
			states[i] = state
		}
		return func(source prng.Source) float64 { return uniform.Rate(source, states, d) }, nil
	}
	positions := make([]cdc.Position, boards)
	for i := range positions {
		// Playouts need every piece face up.
		if positions[i] = g.board(i).Position; positions[i].Bitboard(cdc.FaceDown) != 0 {
			positions[i] = deal.Random(prng.Derive(g.spec.Seed, uint64(i)))
		}
	}
	return func(source prng.Source) float64 { return playout.Rate(source, positions, false, d) }, nil
}

func numberRate(source prng.Source, d time.Duration) float64 {
	const blocksBetweenClocks = 64
	block := make([]uint32, 1024)
	numbers, began := 0.0, time.Now()
	for {
		for range blocksBetweenClocks {
			source.Fill(block)
		}
		numbers += float64(blocksBetweenClocks * len(block))
		if elapsed := time.Since(began); elapsed > d {
			return numbers / elapsed.Seconds()
		}
	}
}
