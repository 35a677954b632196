package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"darkchess/cdc"
	"darkchess/internal/deal"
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
	r.table = table{
		game: r.board, board: job.Board.Name, first: job.First, started: r.game.Started,
		names: [2]string{job.Players[job.First].Engine, job.Players[job.First.Other()].Engine},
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
	board *cdc.Game
	table table
	seats [2]*seat
	links [2]link
	game  Game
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
		r.seats[side] = &seat{
			words: e.commandFor(player, job, prng.Derive(job.Seed, uint64(side))),
			side:  Side(side), budget: e.Budget(player.Budget), limits: job.Limits,
		}
		if r.links[side], err = e.mode().open(ctx, r.seats[side]); err != nil {
			return fmt.Errorf("cannot start %q: %w", e.Command, err)
		}
	}
	return nil
}

// play runs the game until the rules end it or an error, perhaps a *Forfeit, does.
// Whoever is to move hears last, since some protocols start its clock with that.
func (r *referee) play(ctx context.Context) error {
	job := r.game.Job
	for _, side := range []Side{job.First.Other(), job.First} {
		if err := r.links[side].setUp(ctx, &r.table); err != nil {
			return err
		}
	}
	secret := deal.Secret(job.Deal, job.Board.Position)
	for mover := job.First; r.board.Ending() == cdc.Unfinished; mover = mover.Other() {
		move, elapsed, err := r.links[mover].genmove(ctx, &r.table)
		if err != nil {
			return err
		}
		// Face-down pieces never move, so the secret's squares stay right for them.
		ply := cdc.Ply{Move: move, Revealed: secret[move.To()]}
		if err := r.board.Position().CheckMove(move); err != nil {
			return r.seats[mover].fault(Illegal, "illegal ply %v: %v", move, err)
		}
		if err := r.board.Play(ply); err != nil {
			return err
		}
		// File mode's timestamps cannot show the first ply's time, so there it is free.
		if _, byFiles := r.links[mover].(*fileLink); !byFiles || r.board.Len() > 1 {
			r.seats[mover].spent += elapsed
		}
		r.table.elapsed, r.table.lastMover = append(r.table.elapsed, elapsed), r.seats[mover]
		r.game.Plies = append(r.game.Plies, Ply{Move: ply.String(), Elapsed: elapsed})
		for _, side := range []Side{mover, mover.Other()} {
			// Once the rules have ended the game, no fault changes its result.
			if err := r.links[side].announce(ctx, &r.table); err != nil && r.board.Ending() == cdc.Unfinished {
				return err
			}
		}
	}
	return nil
}

// dismiss ends the engines, and collects what they spent and reported.
func (r *referee) dismiss() {
	for side, l := range r.links {
		if l != nil {
			spent := l.close()
			r.game.Usage[side] = Usage{CPU: spent.CPU, PeakMemory: spent.PeakMemory}
		}
	}
	for i := range r.game.Plies {
		ply, side := &r.game.Plies[i], r.game.Job.MoverOf(i)
		r.seats[side].log.annotate(ply, r.board.Ply(i).Move)
		r.game.Usage[side].Add(Usage{
			Plies: 1, Thinking: ply.Elapsed, Slowest: ply.Elapsed, Playouts: int64(ply.Figures["playouts"]), Nodes: int64(ply.Figures["nodes"]),
		})
	}
}

func (r *referee) score() {
	result, position := &r.game.Result, r.board.Position()
	mover := result.Job.MoverOf(r.board.Len())
	if result.Red = mover; position.Turn() == cdc.Black {
		result.Red = mover.Other()
	}
	result.Ending, result.Winner = r.board.Ending().String(), Nobody
	switch {
	case result.Forfeit != nil:
		result.Ending, result.Winner = Forfeited, result.Forfeit.Side.Other()
	case r.board.Ending() == cdc.NoMove:
		result.Winner = mover.Other()
	}
	winner := cdc.NoColor
	if result.Winner != Nobody {
		winner = result.ColorOf(result.Winner)
	}
	for side := range result.Scores {
		result.Scores[side] = position.Score(result.ColorOf(Side(side)), winner)
	}
	result.Duration = time.Since(result.Started)
	result.Started = result.Started.UTC().Truncate(time.Second)
}
