package study

import (
	"context"
	"errors"
	"strconv"
	"time"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

// A part is a round that may end after any deal, and the option that says how many games it has.
type part struct {
	option string
	games  *int
	round  func() round
}

// parts is nil for a study whose results decide what it plays next.
func (s *Study) parts() []part {
	spec := &s.spec
	all := func(settings []setting) []part {
		return []part{{"games", &spec.Games, func() round { return s.round(settings, 0, spec.Games/2) }}}
	}
	switch e := s.experiment.(type) {
	case *sweep:
		if spec.Confirm == 0 {
			return all(e.settings)
		}
	case *ablation:
		return all(e.settings)
	case *generators:
		return []part{{"games", &spec.Games, e.equalPlayouts}, {"timed-games", &spec.Generators.TimedGames, e.equalTime}}
	}
	return nil
}

// CheckWithin refuses a study that cannot be cut to fit a time.
func (s *Study) CheckWithin() error {
	if s.parts() == nil {
		return s.spec.Blame("", errors.New("only an ablation, the generators, or a sweep with --confirm 0 can be cut to fit a time"))
	}
	return nil
}

// PlayWithin plays deal after deal until the time is spent, and cuts the study to the deals
// that were played, for [Study.Run] to sum up. It returns the options that give a study of that size.
func (s *Study) PlayWithin(ctx context.Context, d time.Duration) (options [][2]string, err error) {
	end, parts, left := time.Now().Add(d), s.parts(), s.spec.Games+s.spec.Generators.TimedGames
	if g, examines := s.experiment.(*generators); examines { // first, so that it comes out of this study's time
		if _, err := g.examine(ctx); err != nil {
			return nil, err
		}
	}
	for _, p := range parts {
		if planned := *p.games; planned > 0 {
			share := time.Duration(float64(time.Until(end)) * float64(planned) / float64(left))
			pairs, err := s.playFor(ctx, p.round(), share)
			if err != nil {
				return nil, err
			}
			*p.games, left = 2*pairs, left-planned
		}
		options = append(options, [2]string{p.option, strconv.Itoa(*p.games)})
	}
	return options, nil
}

// playFor plays at least one deal, and stops at the deal that ends nearest to d by the pace so far.
func (s *Study) playFor(ctx context.Context, r round, d time.Duration) (pairs int, err error) {
	began, perDeal, visited, fresh := time.Now(), 2*len(r.pairings), 0, 0
	err = s.visit(ctx, r, func(result arena.Result) error {
		if visited++; !result.Started.Before(began) { // an earlier run's game says nothing of the pace
			fresh++
		}
		pace := time.Since(began) / time.Duration(max(1, fresh))
		gamesLeft := int((d - time.Since(began)) / max(1, pace))
		s.runner.Expect(s.counted + min(r.pairs, max((visited+gamesLeft+perDeal/2)/perDeal, (visited+perDeal-1)/perDeal))*perDeal)
		if visited%perDeal == 0 && gamesLeft < perDeal/2 {
			return runner.ErrStop
		}
		return nil
	})
	s.counted += visited
	return visited / perDeal, err
}
