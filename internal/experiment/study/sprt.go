package study

import (
	"context"
	"errors"
	"fmt"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// sequential plays until a sequential probability ratio test decides. It reads
// the pairs in the order planned, not the order finished: short games would
// otherwise count early, and the decision would depend on the workers.
type sequential struct{ *Study }

func newSequential(s *Study) (sequential, error) {
	if spec := &s.spec; spec.SPRT.LuckAdjusted && !spec.FaceDown && len(spec.Boards) == 0 {
		return sequential{}, spec.blame("luck-adjusted", errors.New("luck-adjusted is for games with flips: add face-down"))
	}
	return sequential{s}, s.spec.blame("", s.spec.SPRT.Validate())
}

func (s sequential) games() int { return s.spec.Games }

func (s sequential) all() round { return s.round([]setting{{}}, 0, s.spec.Games/2) }

func (s sequential) forecast() runner.Forecast { return s.estimate(s.all()) }

func (s sequential) run(ctx context.Context, into *summary.Summary) error {
	test := s.spec.SPRT
	result := &summary.SPRT{SPRT: test, Decision: summary.Undecided, Trace: []summary.SPRTStep{{}}}
	result.Lower, result.Upper = test.Bounds()
	var tally paired.Tally
	err := s.visit(ctx, s.all(), func(game arena.Result) error {
		if !tally.Add(game) {
			return nil
		}
		if test.LuckAdjusted {
			result.LLR = test.AdjustedLLR(tally.Adjusted)
		} else {
			result.LLR = test.LLR(tally.Pairs)
		}
		result.Trace = append(result.Trace, summary.SPRTStep{Games: tally.Games(), LLR: result.LLR})
		if s.runner != nil {
			s.runner.Status(fmt.Sprintf("LLR %.2f (%.2f, %.2f)", result.LLR, result.Lower, result.Upper))
		}
		switch {
		case result.LLR >= result.Upper:
			result.Decision = summary.AcceptH1
		case result.LLR <= result.Lower:
			result.Decision = summary.AcceptH0
		default:
			return nil
		}
		return runner.ErrStop
	})
	if tally.Games() == 0 {
		return err
	}
	result.Pairs, result.Result, result.Trace = tally.Pairs, tally.Result(), thin(result.Trace)
	s.counted = tally.Games()
	into.SPRT, into.Setup.Boards = result, s.describeBoards(tally.Games()/2)
	return err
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
