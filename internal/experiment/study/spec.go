// Package study turns a question about the agent into games, and the games
// into a summary: sweeps, ablations, the comparison of generators, sequential
// tests and tuning.
//
// A [Spec] comes from a file or from flags, [New] checks it, and the [Study]
// plays it through a journal. Every choice that a study makes follows from its
// seed and from results in job order, so running it again resumes it.
package study

import (
	"time"

	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Spec describes a study. Its JSON is what a journal must match to resume, so
// it leaves out what does not change the games, or what the journal has already.
type Spec struct {
	Kind  summary.Kind `json:"-"`
	Name  string       `json:"-"`
	Title string       `json:"-"`
	// Fixed holds parameters that differ from the preset in every game.
	Fixed   map[string]string `json:"-"`
	Vary    []Variation       `json:"-"`
	Confirm int               `json:"confirm,omitempty"`
	runspec.Run

	StepGames  int           `json:"step_games,omitempty"`
	SPRT       stats.SPRT    `json:"sprt,omitzero"`
	Generators GeneratorSpec `json:"generators,omitzero"`
}

// Variation is a parameter with the values to sweep, or the two ends to tune between.
type Variation struct {
	Param  string   `json:"param"`
	Values []string `json:"values"`
}

// GeneratorSpec sizes the further parts of a generator study.
type GeneratorSpec struct {
	TimedGames  int           `json:"timed_games"`
	Timings     int           `json:"timings"`
	Timing      time.Duration `json:"timing_ns"`
	TestNumbers int           `json:"test_numbers"`
}

// NewSpec returns the defaults for a kind of study.
func NewSpec(kind summary.Kind) Spec {
	s := Spec{Kind: kind, Run: runspec.New(protocol.Budget{Playouts: 2000}), Fixed: map[string]string{}}
	s.Games = 200
	switch kind {
	case summary.KindGenerators:
		s.DefaultBudget.Time = 5 * time.Millisecond
		s.Generators = GeneratorSpec{TimedGames: 200, Timings: 10, Timing: 100 * time.Millisecond, TestNumbers: 1 << 24}
	case summary.KindSPRT:
		s.Games, s.SPRT = 20_000, stats.SPRT{Elo0: 0, Elo1: 20, Alpha: 0.05, Beta: 0.05}
	case summary.KindTune:
		s.Games, s.StepGames, s.Confirm = 2000, 8, 400
	}
	return s
}
