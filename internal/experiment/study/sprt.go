package study

import (
	"context"
	"errors"
	"fmt"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// sequential plays until a sequential probability ratio test decides. It reads
// the pairs in the order planned, not the order finished: short games would
// otherwise count early, and the decision would depend on the workers.
type sequential struct{ *Study }

func newSequential(s *Study) (sequential, error) {
	if spec := &s.spec; spec.SPRT.LuckAdjusted && !spec.FaceDown && len(spec.Boards) == 0 {
		return sequential{}, spec.Blame("luck-adjusted", errors.New("luck-adjusted is for games with flips: add face-down"))
	}
	if s.spec.SPRT.LuckAdjusted && !s.studiesAgent() && s.recorded == nil {
		return sequential{}, s.spec.Blame("luck-adjusted", errors.New("luck-adjusted is for dark chess"))
	}
	return sequential{s}, s.spec.Blame("", s.spec.SPRT.Validate())
}

func (s sequential) games() int { return s.spec.Games }

func (s sequential) all() round { return s.round([]setting{{}}, 0, s.spec.Games/2) }

func (s sequential) forecast() runner.Forecast { return s.estimate(s.all()) }

func (s sequential) run(ctx context.Context, into *summary.Summary) error {
	j := newJudge(s.spec.SPRT)
	err := s.visit(ctx, s.all(), func(game arena.Result) error {
		over := j.add(game)
		if s.runner != nil {
			s.runner.Status(fmt.Sprintf("LLR %.2f (%.2f, %.2f)", j.LLR, j.Lower, j.Upper))
		}
		if over {
			return runner.ErrStop
		}
		return nil
	})
	if j.tally.Games() == 0 {
		return err
	}
	j.Pairs, j.Result, j.Trace = j.tally.Pairs, j.tally.Result(), thin(j.Trace)
	s.counted = j.tally.Games()
	into.SPRT, into.Setup.Boards = &j.SPRT, s.describeBoards(j.tally.Games()/2)
	return err
}

// A judge follows a sequential test, game by game.
type judge struct {
	summary.SPRT
	tally paired.Tally
	// stale counts the pairs since the last new game.
	stale int
}

func newJudge(test stats.SPRT) *judge {
	j := &judge{SPRT: summary.SPRT{SPRT: test, Decision: summary.Undecided, Trace: []summary.SPRTStep{{}}}}
	j.Lower, j.Upper = test.Bounds()
	return j
}

// add reports whether the test is over. Its ratio weighs the starts that were played, and
// repeated games add nothing to it.
func (j *judge) add(game arena.Result) (over bool) {
	// So many pairs with no new game, and at least a whole round, show that none will come.
	const patience = 20
	before := j.tally.Census.Variety()
	if !j.tally.Add(game) {
		return false
	}
	if j.stale++; j.tally.Census.Variety() != before {
		j.stale = 0
	}
	shares := j.tally.Shares
	if j.LuckAdjusted {
		j.LLR, shares = j.AdjustedLLR(j.tally.Adjusted), j.tally.Adjusted.Shares()
	} else {
		j.LLR = j.SPRT.SPRT.LLR(j.tally.Pairs)
	}
	j.LLR *= j.tally.Census.DistinctPart()
	j.Trace = append(j.Trace, summary.SPRTStep{Games: j.tally.Games(), LLR: j.LLR})
	switch {
	case j.LLR >= j.Upper:
		j.decide(summary.AcceptH1, shares)
	case j.LLR <= j.Lower:
		j.decide(summary.AcceptH0, shares)
	default:
		j.Exhausted = j.stale >= max(patience, before.Starts)
		return j.Exhausted
	}
	return true
}

// decide keeps a verdict to the boards that were played, if they came again and do not bear it out for others.
func (j *judge) decide(verdict summary.Decision, shares stats.Clusters) {
	if j.tally.Result().Repeated() && !j.HoldsAcross(shares, verdict == summary.AcceptH1) {
		j.OnTheseBoards = verdict
	} else {
		j.Decision = verdict
	}
}

// thin keeps enough of a trace to draw it, with both its ends.
func thin[T any](trace []T) []T {
	const kept = 200
	if len(trace) <= kept {
		return trace
	}
	thinned := make([]T, kept)
	for i := range thinned {
		thinned[i] = trace[i*(len(trace)-1)/(kept-1)]
	}
	return thinned
}
