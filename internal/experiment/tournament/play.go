package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
)

// Command names a tournament in its journal.
const Command = "tournament"

// DefaultSwissRounds is the fewest that the course's 2016 final had.
const DefaultSwissRounds = 6

// Tournament is a plan with the engines and boards to play it.
type Tournament struct {
	// Plan needs only its Format: see [Tournament.Play].
	Plan    Plan
	Engines arena.Engines
	Boards  paired.BoardSet
	// Conditions is the model of every meeting. Each engine gets the budget of
	// its first player.
	Conditions paired.Pairing
}

// settings is what a tournament keeps in its journal's header.
type settings struct {
	Plan
	Budget      protocol.Budget `json:"budget"`
	Boards      string          `json:"boards"`
	BoardDigest string          `json:"board_digest"`
	KeepColors  bool            `json:"keep_colors"`
	Limits      arena.Limits    `json:"limits"`
}

// Play plays the tournament, or what its journal lacks of it. The plan's
// players and seed come from the engines and the conditions, and any length
// that it leaves at zero gets the format's default. A dry run only says how long
// that would take, and has no report.
func (t Tournament) Play(ctx context.Context, options runner.Options) (_ *Report, err error) {
	// Deals take time to make, so too many are refused first.
	if err := t.fullPlan(max(1, t.Boards.Deals)).Validate(); err != nil {
		return nil, err
	}
	boards, err := t.Boards.Load()
	if err != nil {
		return nil, err
	}
	plan := t.fullPlan(len(boards))
	if err := plan.Validate(); err != nil {
		return nil, err
	}
	c := t.Conditions
	s := settings{plan, c.Players[0].Budget, t.Boards.Describe(len(boards)), paired.Digest(boards), c.KeepColors, c.Limits}
	options.Records = true
	run, err := runner.Open(runner.Plan{Command: Command, Seed: c.Seed, Settings: s, Engines: t.Engines}, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, run.Close()) }()
	if options.DryRun {
		run.Announce(t.typicalJobs(plan, boards))
		return nil, nil
	}

	report := newReport(t.Engines, s)
	for report.Dir = run.Dir(); len(report.Pending) > 0; report.Progress = plan.Progress(report.results) {
		jobs := make([]arena.Job, len(report.Pending))
		for i, game := range report.Pending {
			jobs[i] = t.job(game, boards[game.Board%len(boards)])
		}
		run.Status(fmt.Sprint("round ", report.Pending[0].Round))
		run.Announce(jobs)
		played, err := run.Results(ctx, jobs)
		if err != nil {
			return nil, err
		}
		for i, game := range report.Pending {
			report.count(game, played[i])
		}
	}
	return report, nil
}

// typicalJobs returns the games of a tournament in which the first mover always wins.
func (t Tournament) typicalJobs(plan Plan, boards []arena.Board) (jobs []arena.Job) {
	results := map[Game]Result{}
	for pending := plan.Progress(results).Pending; len(pending) > 0; pending = plan.Progress(results).Pending {
		for _, game := range pending {
			jobs, results[game] = append(jobs, t.job(game, boards[game.Board%len(boards)])), Result{Points: [2]int{winPoints, 0}}
		}
	}
	return jobs
}

func (t Tournament) fullPlan(boards int) Plan {
	p := t.Plan
	p.Players, p.Seed, p.Rules = len(t.Engines), t.Conditions.Seed, t.Conditions.Variant.Traits().Rules
	switch p.Format {
	case RoundRobin, Gauntlet:
		p.Pairs = cmp.Or(p.Pairs, boards)
	case Swiss:
		p.Pairs, p.Rounds = cmp.Or(p.Pairs, 1), cmp.Or(p.Rounds, min(DefaultSwissRounds, MaxRounds(p.Players)))
	case DoubleElimination:
		p.BestOf = cmp.Or(p.BestOf, 3)
	}
	return p
}

// key says where a game is in the journal. The player with the lower number is
// side A, so that both games on a board form a pair.
func (g Game) key() journal.Key {
	a, b, first := g.Players[0], g.Players[1], arena.A
	if a > b {
		a, b, first = b, a, arena.B
	}
	return journal.Key{Group: fmt.Sprintf("round%d-%dv%d", g.Round, a+1, b+1), Pair: g.Board, First: first}
}

func (t Tournament) job(game Game, board arena.Board) arena.Job {
	key, pairing, budget := game.key(), t.Conditions, t.Conditions.Players[0].Budget
	a, b := game.Players[key.First], game.Players[key.First.Other()]
	pairing.Group = key.Group
	pairing.Players = [2]arena.Player{{Engine: t.Engines[a].Name, Budget: budget}, {Engine: t.Engines[b].Name, Budget: budget}}
	job := pairing.Pair(game.Board, board)[key.First]
	for mover, forgiven := range game.Forgiven {
		if forgiven {
			job.Warnings[job.MoverOf(mover)] = 1
		}
	}
	return job
}

// count keeps a game's result in the order of the movers, and notes any forfeit.
func (r *Report) count(game Game, played arena.Result) {
	result := Result{Identity: paired.Identify(played)}
	r.Games++
	r.rated.Add([2]int{slices.Min(game.Players[:]), slices.Max(game.Players[:])}, played)
	for mover, side := range []arena.Side{played.Job.First, played.Job.First.Other()} {
		result.Points[mover] = int(winPoints * played.Points(side))
		result.Scores[mover] = played.Scores[side]
		result.Overran[mover] = played.Warnings[side] > 0
		if played.Forfeit != nil && played.Forfeit.Side == side {
			r.Forfeits[game.Players[mover]]++
		}
	}
	r.results[game] = result
}
