package study

import (
	"context"
	"errors"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// A setting is the agent with some parameters changed.
type setting struct {
	// label is also the group of its games in the journal.
	label  string
	values []string
	flags  []string
}

// A round is several settings that play the same pairs with the same seeds.
type round struct {
	pairings []paired.Pairing
	// The pairs are numbered from first. Each number has its own deal and seeds.
	first, pairs int
}

func (s *Study) pairing(agent setting) paired.Pairing {
	p, studied := s.spec.Pairing("", s.engines[arena.B].Name), s.player(agent.flags)
	studied.Engine = s.engines[arena.A].Name
	p.Group, p.Players[arena.A] = agent.label, studied
	return p
}

func (s *Study) round(settings []setting, first, pairs int) round {
	r := round{first: first, pairs: pairs}
	for _, agent := range settings {
		r.pairings = append(r.pairings, s.pairing(agent))
	}
	return r
}

// boardSet has the study's files, or else one deal that stands for any number.
func (s *Study) boardSet() paired.BoardSet { return s.spec.BoardSet(1) }

func (s *Study) board(pair int) arena.Board {
	if len(s.boards) == 0 {
		return s.boardSet().Deal(pair)
	}
	return s.boards[pair%len(s.boards)]
}

func (s *Study) describeBoards(pairs int) string {
	if len(s.boards) > 0 {
		pairs = min(pairs, len(s.boards))
	}
	return s.boardSet().Describe(pairs)
}

// jobs goes deal by deal, so that an unfinished run is fair to every setting,
// and a change in the machine's speed falls on all of them alike.
func (s *Study) jobs(r round) []arena.Job {
	jobs := make([]arena.Job, 0, 2*r.pairs*len(r.pairings))
	for pair := r.first; pair < r.first+r.pairs; pair++ {
		board := s.board(pair)
		for _, pairing := range r.pairings {
			jobs = append(jobs, pairing.Pair(pair, board)...)
		}
	}
	return jobs
}

// visit calls each with a round's results, in the order of its jobs, until it returns [runner.ErrStop].
func (s *Study) visit(ctx context.Context, r round, each func(arena.Result) error) error {
	if s.runner != nil {
		return s.runner.Play(ctx, s.jobs(r), each)
	}
	if err := s.recall(r, each); !errors.Is(err, runner.ErrStop) {
		return err
	}
	return nil
}

// play returns a tally for each pairing, all with their pairs in one order, or nil if
// there is nothing to compare. An unfinished journal gives tallies beside its error.
func (s *Study) play(ctx context.Context, r round) ([]paired.Tally, error) {
	tallies := make([]paired.Tally, len(r.pairings))
	visited := 0
	err := s.visit(ctx, r, func(result arena.Result) error {
		tallies[visited/2%len(tallies)].Add(result)
		visited++
		return nil
	})
	s.counted += visited
	if visited == 0 || err != nil && !errors.Is(err, errUnplayed) {
		return nil, err
	}
	return tallies, err
}

// confirmation is the round that tries chosen flags against none. Its pairs
// come after all that had a part in the choice.
func (s *Study) confirmation(flags []string, usedPairs int) round {
	return s.round([]setting{{label: "confirm chosen", flags: flags}, {label: "confirm default"}}, usedPairs, s.spec.Confirm/2)
}

// confirm measures a choice without the luck that got it chosen.
func (s *Study) confirm(ctx context.Context, flags []string, usedPairs int) (*summary.Confirmation, error) {
	r := s.confirmation(flags, usedPairs)
	tallies, err := s.play(ctx, r)
	if tallies == nil {
		return nil, err
	}
	return &summary.Confirmation{
		Boards:     s.describeBoards(r.pairs),
		Chosen:     tallies[0].Result(),
		Default:    tallies[1].Result(),
		Difference: compare(tallies, stats.Against(1, 2)).difference(0, 1),
		Identical:  tallies[0].Course == tallies[1].Course,
		SameBoards: len(s.boards) > 0 && usedPairs+tallies[0].Games()/2 > len(s.boards),
	}, err
}

func (s *Study) estimate(rounds ...round) runner.Forecast {
	var total runner.Forecast
	for _, r := range rounds {
		total = Total(total, s.runner.Estimate(s.jobs(r)))
	}
	return total
}
