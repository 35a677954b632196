package study

import (
	"context"
	"errors"

	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// without begins the label of a setting that lacks a technique.
const without = "no "

// ablation turns off, in turn, each technique that the agent has on and would use.
type ablation struct {
	*Study
	// settings begins with the full agent.
	settings []setting
}

func newAblation(s *Study) (*ablation, error) {
	a := &ablation{s, []setting{{label: "full"}}}
	for _, p := range s.params() {
		if p.Technique && p.String() == "on" && (p.WhyIdle() == "" || s.hasPlayed(without+p.Name)) {
			a.settings = append(a.settings, setting{label: without + p.Name, values: []string{p.Name}, flags: []string{"--" + p.Name, "off"}})
		}
	}
	if len(a.settings) == 1 {
		return nil, s.spec.Blame("", errors.New("every technique is off already"))
	}
	return a, nil
}

func (a *ablation) games() int { return len(a.settings) * a.spec.Games }

func (a *ablation) forecast() runner.Forecast {
	return a.estimate(a.round(a.settings, 0, a.spec.Games/2))
}

func (a *ablation) run(ctx context.Context, into *summary.Summary) error {
	tallies, err := a.play(ctx, a.round(a.settings, 0, a.spec.Games/2))
	if tallies == nil {
		return err
	}
	points := compare(tallies, stats.Against(0, len(tallies))).points(a.settings, 0)
	into.Ablation = &summary.Ablation{Full: points[0], Without: points[1:]}
	return err
}
