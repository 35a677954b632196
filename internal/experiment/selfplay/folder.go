package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/experiment/samples"
)

// Source plays some batches of a plan, and calls keep with each one's file, in
// any order and from any goroutine.
type Source func(ctx context.Context, plan Plan, batches []Batch, keep func(Batch, []byte) error) error

// Local returns a source that plays on threads of this process.
func Local(workers int) Source {
	players := make([]Player, workers)
	return func(ctx context.Context, plan Plan, batches []Batch, keep func(Batch, []byte) error) error {
		queue := make(chan Batch, len(batches))
		for _, batch := range batches {
			queue <- batch
		}
		close(queue)
		group, ctx := errgroup.WithContext(ctx)
		for i := range players {
			group.Go(func() error {
				for batch := range queue {
					data, err := players[i].Play(ctx, plan, batch)
					if err == nil {
						err = keep(batch, data)
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		}
		return group.Wait()
	}
}

// Folder is where sample files are kept.
type Folder struct {
	Path   string
	Source Source
	// Warn hears of a damaged file, whose games are played again.
	Warn func(error)
	// Progress hears of each new file: how many games have been played, of those that were missing.
	Progress func(played, missing int)
}

// MaxGames keeps a plan's files within what a folder lists quickly.
const MaxGames = 100_000 * BatchGames

// Fill plays those of a plan's first games that the folder lacks, and returns the files of them all.
func (f Folder) Fill(ctx context.Context, plan Plan, games int) (paths []string, err error) {
	if games < 1 || games > MaxGames {
		return nil, fmt.Errorf("--games must be from 1 to %d", MaxGames)
	}
	var (
		name            = plan.Name()
		batches         []Batch
		outputs         []output.File
		played, missing int
		lock            sync.Mutex
	)
	for first := 0; first < games && ctx.Err() == nil; first += BatchGames {
		batch := Batch{Number: len(paths), Games: min(BatchGames, games-first)}
		paths = append(paths, filepath.Join(f.Path, batch.fileName(name)))
		stored, err := samples.Read(paths[batch.Number])
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			f.Warn(fmt.Errorf("%w; playing its games again", err))
		}
		if len(stored) < batch.Games {
			batches, missing = append(batches, batch), missing+batch.Games
			outputs = append(outputs, output.File{Path: paths[batch.Number], Kind: output.Samples})
		}
	}
	if ctx.Err() != nil || missing == 0 {
		return paths, ctx.Err()
	}
	if err := output.Check(nil, outputs...); err != nil {
		return nil, err
	}
	return paths, f.Source(ctx, plan, batches, func(batch Batch, data []byte) error {
		lock.Lock()
		defer lock.Unlock()
		if err := atomicfile.Write(paths[batch.Number], data); err != nil {
			return err
		}
		played += batch.Games
		f.Progress(played, missing)
		return nil
	})
}
