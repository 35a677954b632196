package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"darkchess/internal/base/prng"
	"darkchess/internal/referee/arena/process"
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
	r := referee{game: Game{Result: Result{Job: job, Started: time.Now(), Winner: Nobody}, Plies: []Ply{}}}
	r.adjudicator.threshold = job.Limits.Adjudicate
	var err error
	if r.state, err = job.Variant().begin(r.game.Result); err != nil {
		return Game{}, err
	}
	if err = r.startBoth(ctx, es); err == nil {
		err = r.play(ctx)
	}
	r.dismiss(A)
	r.dismiss(B)
	if ctx.Err() != nil {
		// The signal that stopped us may have hit an engine too: that is no crash.
		return Game{}, ctx.Err()
	}
	if err != nil && !errors.As(err, &r.game.Forfeit) {
		return Game{}, err
	}
	for side, e := range r.engines {
		if e.mode() != fileMode && r.game.Pardons == nil {
			continue // it was started only once
		}
		if err := e.checkUnchanged(job.Players[side].Flags); err != nil {
			return Game{}, err
		}
	}
	r.score()
	return r.game, nil
}

// errResigns is what a link has for a move when its engine gives up.
var errResigns = errors.New("the engine resigns")

// link speaks a protocol to one engine for one game. Whatever is the engine's
// fault comes back as a *Forfeit.
type link interface {
	// setUp tells the engine of the board, and in dark chess of any plies so far.
	setUp(ctx context.Context) error
	// genmove gets a move, which may yet be illegal, and the time that it took.
	genmove(ctx context.Context) (string, time.Duration, error)
	// announce tells the engine of the last ply, its own included.
	announce(ctx context.Context, mover *contestant) error
	// close ends the engine. Its contestant's log is complete afterwards.
	close() process.Exit
}

// referee runs one game.
type referee struct {
	state       state
	engines     [2]Engine
	contestants [2]*contestant
	links       [2]link
	adjudicator adjudicator
	game        Game
	// moves holds each ply as its engine knew it, without what a flip showed.
	moves []string
}

// start starts a side's engine, which joins the game at its next ply.
func (r *referee) start(ctx context.Context, side Side) error {
	job, e := r.game.Job, r.engines[side]
	c := &contestant{
		words: e.commandFor(job.Players[side], job, prng.Derive(job.Seed, uint64(side))),
		side:  side, budget: e.Budget(job.Players[side].Budget), limits: job.Limits, mayOverrun: job.Warnings[side], joined: len(r.moves),
	}
	e.introduce(c)
	if job.Limits.Adjudicate > 0 {
		c.log.live = make(chan string, maxReports)
	}
	var err error
	r.contestants[side] = c
	if r.links[side], err = r.state.open(ctx, e.mode(), c); err != nil {
		return fmt.Errorf("cannot start %q: %w", e.Command, err)
	}
	return nil
}

func (r *referee) startBoth(ctx context.Context, engines Engines) (err error) {
	for side, player := range r.game.Job.Players {
		if r.engines[side], err = engines.Lookup(player.Engine); err != nil {
			return err
		}
		if err := r.engines[side].checkUnchanged(player.Flags); err != nil {
			return err
		}
		if err := r.start(ctx, Side(side)); err != nil {
			return err
		}
		if err := r.engines[side].checkStarted(player.Flags, r.contestants[side]); err != nil {
			return err
		}
	}
	return nil
}

// play runs the game until the rules end it or an error, perhaps a *Forfeit, does.
// Whoever is to move hears last, since some protocols start its clock with that.
func (r *referee) play(ctx context.Context) error {
	job := r.game.Job
	for _, side := range []Side{job.First.Other(), job.First} {
		if err := r.forgive(ctx, r.links[side].setUp(ctx)); err != nil {
			return err
		}
	}
	for mover := job.First; !r.state.over(); mover = mover.Other() {
		err := r.playPly(ctx, mover)
		if err != nil {
			if err = r.forgive(ctx, err); err == nil {
				err = r.playPly(ctx, mover)
			}
		}
		switch {
		case errors.Is(err, errResigns):
			r.game.Ending, r.game.Winner = Resigned, mover.Other()
			return nil
		case err != nil:
			return err
		}
		if winner := r.adjudicate(mover); winner != Nobody {
			r.game.Ending, r.game.Winner = Adjudicated, winner
			return nil
		}
		if err := r.announce(ctx, mover); err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) announce(ctx context.Context, mover Side) error {
	for _, side := range []Side{mover, mover.Other()} {
		err := r.links[side].announce(ctx, r.contestants[mover])
		if r.state.over() {
			continue // once the rules have ended the game, no fault changes its result
		}
		if err := r.forgive(ctx, err); err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) playPly(ctx context.Context, mover Side) error {
	r.contestants[mover].thinking = true
	asked := time.Now()
	move, elapsed, err := r.links[mover].genmove(ctx)
	r.contestants[mover].thinking = false
	// A ply that ends in a fault has no time of its own, and still costs an engine that is forgiven.
	r.contestants[mover].spent += cmp.Or(elapsed, time.Since(asked))
	if err != nil {
		return err
	}
	ply := Ply{Elapsed: elapsed}
	if ply.Move, err = r.state.resolve(move); err != nil {
		return r.contestants[mover].fault(Illegal, "%v", err)
	}
	r.moves, r.game.Plies = append(r.moves, move), append(r.game.Plies, ply)
	return r.state.play(ply)
}

// adjudicate follows a ply, and returns the winner if the game need not go on.
func (r *referee) adjudicate(mover Side) Side {
	if r.adjudicator.threshold == 0 || r.state.over() {
		return Nobody
	}
	value, _ := r.contestants[mover].log.awaitValue(r.moves[len(r.moves)-1])
	if r.state.faceDown() != "" {
		return Nobody
	}
	return r.adjudicator.hear(mover, value)
}

// dismiss ends a side's engine, if it has one, and collects what that spent and reported.
func (r *referee) dismiss(side Side) {
	if r.links[side] == nil {
		return
	}
	c, exit := r.contestants[side], r.links[side].close()
	r.links[side], r.game.Warnings[side] = nil, c.overruns
	r.game.Usage[side].Add(Usage{CPU: exit.CPU, PeakMemory: exit.PeakMemory})
	for i := c.joined; i < len(r.moves); i++ {
		if ply := &r.game.Plies[i]; r.game.Job.MoverOf(i) == side {
			c.log.annotate(ply, r.moves[i])
			r.game.Usage[side].Add(Usage{
				Plies: 1, Thinking: ply.Elapsed, Slowest: ply.Elapsed, Iterations: int64(ply.Figures["iterations"]),
				Playouts: int64(ply.Figures["playouts"]), Positions: int64(ply.Figures["positions"]), Nodes: int64(ply.Figures["nodes"]),
			})
		}
	}
}

func (r *referee) score() {
	result := &r.game.Result
	if result.Forfeit != nil {
		result.Ending, result.Winner = Forfeited, result.Forfeit.Side.Other()
	}
	r.state.score(result, result.Job.MoverOf(len(r.moves)))
	result.Duration = time.Since(result.Started)
	result.Started = result.Started.UTC().Truncate(time.Second)
}
