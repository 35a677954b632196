package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"darkchess/cdc"
	"darkchess/internal/prng"
)

// Play plays a job with fresh processes, so that nothing carries over between
// games. An engine's fault ends the game as a forfeit. An error means that
// there is no game to score: an engine did not start, or ctx was cancelled.
func (es Engines) Play(ctx context.Context, job Job) (Game, error) {
	if err := es.Check(job); err != nil {
		return Game{}, err
	}
	for {
		watch := watchForPause()
		game, err := es.playOnce(ctx, job)
		// A referee that was suspended cannot tell whose fault a delay was.
		if paused := watch.stop(); !paused || game.Forfeit == nil || game.Forfeit.Cause != Late && game.Forfeit.Cause != Hang {
			return game, err
		}
	}
}

func (es Engines) playOnce(ctx context.Context, job Job) (Game, error) {
	r := referee{game: Game{Result: Result{Job: job, Started: time.Now()}, Plies: []Ply{}}}
	var err error
	if r.board, err = r.game.Replay(); err != nil {
		return Game{}, err
	}
	if err = r.start(ctx, es); err == nil {
		err = r.play(ctx)
	}
	r.dismiss()
	if ctx.Err() != nil {
		// The signal that stopped us may have hit an engine too: that is no crash.
		return Game{}, ctx.Err()
	}
	if err != nil && !errors.As(err, &r.game.Forfeit) {
		return Game{}, err
	}
	r.score()
	return r.game, nil
}

// referee applies the rules of dark chess to one game.
type referee struct {
	board   *cdc.Game
	clients [2]*client
	game    Game
}

func (r *referee) start(ctx context.Context, engines Engines) error {
	job := r.game.Job
	for side, player := range job.Players {
		e, err := engines.Lookup(player.Engine)
		if err != nil {
			return err
		}
		if err := e.checkUnchanged(); err != nil {
			return err
		}
		words := e.commandFor(player, job.Rules, prng.Derive(job.Seed, uint64(side)))
		r.clients[side], err = connect(words, Side(side), e.Budget(player.Budget), job.Limits)
		if err == nil {
			_, _, err = r.clients[side].greet(ctx)
		}
		if err != nil {
			return fmt.Errorf("cannot start %q: %w", e.Command, err)
		}
	}
	return nil
}

// play runs the game until the rules end it or an error, perhaps a *Forfeit, does.
func (r *referee) play(ctx context.Context) error {
	for _, c := range r.clients {
		if err := c.setUp(ctx, r.game.Job.Board); err != nil {
			return err
		}
	}
	for r.board.Ending() == cdc.Unfinished {
		color := r.board.Position().Turn()
		mover := r.clients[r.game.Job.SideOf(color)]
		move, elapsed, err := mover.genmove(ctx, color)
		if err != nil {
			return err
		}
		if err := r.board.Play(cdc.Ply{Move: move}); err != nil {
			return mover.fault(Illegal, "%v", err)
		}
		r.game.Plies = append(r.game.Plies, Ply{Move: move.String(), Elapsed: elapsed})
		for _, c := range r.clients {
			// Once the rules have ended the game, no fault changes its result.
			if err := c.announce(ctx, color, move); err != nil && r.board.Ending() == cdc.Unfinished {
				return err
			}
		}
	}
	return nil
}

// dismiss ends the engines, and collects what they spent and reported.
func (r *referee) dismiss() {
	for side, c := range r.clients {
		if c == nil {
			continue
		}
		spent := c.close()
		usage := Usage{CPU: spent.CPU, PeakMemory: spent.PeakMemory}
		first := 0
		if Side(side) != r.game.Job.First() {
			first = 1
		}
		for i := first; i < len(r.game.Plies); i += 2 {
			ply := &r.game.Plies[i]
			c.log.annotate(ply)
			usage.Add(Usage{Plies: 1, Thinking: ply.Elapsed, Slowest: ply.Elapsed, Playouts: int64(ply.Figures["playouts"])})
		}
		r.game.Usage[side] = usage
	}
}

func (r *referee) score() {
	result := &r.game.Result
	winner := r.board.Winner()
	result.Ending = r.board.Ending().String()
	if result.Forfeit != nil {
		winner = result.Job.ColorOf(result.Forfeit.Side.Other())
		result.Ending = Forfeited
	}
	result.Winner = result.Job.SideOf(winner)
	for side := range result.Scores {
		result.Scores[side] = r.board.Position().Score(result.Job.ColorOf(Side(side)), winner)
	}
	result.Duration = time.Since(result.Started)
	result.Started = result.Started.UTC().Truncate(time.Second)
}
