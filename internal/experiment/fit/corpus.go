package fit

import (
	"context"
	"errors"
	"slices"

	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/samples"
)

const (
	// One game in heldOutStride is never trained on. Whole games are held out,
	// since neighbouring positions have nearly the same target.
	heldOutStride = 32
	maxHeldOut    = 100_000
	// shuffleSize examples, of some thousand games, are mixed in memory.
	shuffleSize = 1 << 19
)

// corpus is the sample files that could be read. It holds only a bounded part of them in memory.
type corpus struct {
	paths  []string
	lambda float32
	// positions counts those to train on.
	positions int
	heldOut   []example
}

// openCorpus checks every file. The held-out examples are those of the first files.
func openCorpus(ctx context.Context, paths []string, lambda float32, warn func(error)) (*corpus, error) {
	c := &corpus{lambda: lambda}
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		games, err := samples.Read(path)
		if err != nil {
			warn(samples.Skipped(err))
			continue
		}
		c.paths = append(c.paths, path)
		for i := range games {
			if !isHeldOut(i) {
				c.positions += len(games[i].Plies)
			} else if len(c.heldOut) < maxHeldOut {
				c.heldOut = appendExamples(c.heldOut, &games[i], lambda)
			}
		}
	}
	if c.positions == 0 {
		return nil, errors.New("there are no samples to learn from: `experiments selfplay` writes them")
	}
	return c, nil
}

// isHeldOut spares a file's first game, so that even the smallest has one to train on.
func isHeldOut(game int) bool { return game%heldOutStride == 1 }

// eachBatch hands over the examples to train on, again and again, in random order, until use is done or fails.
func (c *corpus) eachBatch(random *prng.Stream, use func(batch []example) (done bool, err error)) (err error) {
	var (
		batch = make([]example, 0, batchSize)
		pool  = make([]example, 0, min(shuffleSize, c.positions))
		fresh []example
	)
	for paths, next := slices.Clone(c.paths), 0; ; next = (next + 1) % len(paths) {
		drawn := next + random.IntN(len(paths)-next)
		paths[next], paths[drawn] = paths[drawn], paths[next]
		if fresh, err = c.appendTraining(fresh[:0], paths[next]); err != nil {
			return err
		}
		room := min(len(fresh), cap(pool)-len(pool))
		pool = append(pool, fresh[:room]...)
		for i := room; i < len(fresh); i++ {
			place := &pool[random.IntN(len(pool))]
			batch = append(batch, *place)
			if *place = fresh[i]; len(batch) < batchSize {
				continue
			}
			if done, err := use(batch); done || err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
}

// appendTraining appends a file's examples that are not held out.
func (c *corpus) appendTraining(examples []example, path string) ([]example, error) {
	games, err := samples.Read(path)
	for i := range games {
		if !isHeldOut(i) {
			examples = appendExamples(examples, &games[i], c.lambda)
		}
	}
	return examples, err
}
