// Package study turns a question about the agent into games, and the games
// into a summary: sweeps, ablations, the comparison of generators, sequential
// tests and tuning.
//
// A [Spec] comes from a file or from flags, [New] checks it, and the [Study]
// plays it through a journal. Every choice that a study makes follows from its
// seed and from results in job order, so running it again resumes it.
package study

import (
	"fmt"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Spec describes a study. Its JSON is what a journal must match to resume, so
// it leaves out what does not change the games, or what the journal has already.
type Spec struct {
	Kind     summary.Kind `json:"-"`
	Name     string       `json:"-"`
	Title    string       `json:"-"`
	Agent    string       `json:"-"`
	Opponent string       `json:"-"`
	Seed     uint64       `json:"-"`
	// Boards are files and folders. With none, each pair gets a random deal.
	Boards []string `json:"-"`

	Preset string `json:"preset"`
	// Fixed holds parameters that differ from the preset in every game.
	Fixed map[string]string `json:"set,omitempty"`
	Vary  []Variation       `json:"vary,omitempty"`
	// Games is for each setting; in a sequential test or tuning, for the whole.
	Games   int `json:"games"`
	Confirm int `json:"confirm,omitempty"`
	// A generator study has a part for each half of a budget.
	Budget         protocol.Budget `json:"budget"`
	OpponentBudget protocol.Budget `json:"opponent_budget"`
	Game           string          `json:"-"`
	Rules          cdc.Rules       `json:"-"`
	KeepColors     bool            `json:"keep_colors"`
	Contested      bool            `json:"contested,omitempty"`
	Sparse         bool            `json:"sparse,omitempty"`
	FaceDown       bool            `json:"face_down,omitempty"`
	Limits         arena.Limits    `json:"limits"`

	StepGames  int           `json:"step_games,omitempty"`
	SPRT       stats.SPRT    `json:"sprt,omitzero"`
	Generators GeneratorSpec `json:"generators,omitzero"`

	// file and lines say where each key was written, for errors.
	file  string
	lines map[string]int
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

// The budgets of a study that names none.
const (
	DefaultPlayouts = 2000
	DefaultTime     = 5 * time.Millisecond
)

// NewSpec returns the defaults for a kind of study.
func NewSpec(kind summary.Kind) Spec {
	s := Spec{
		Kind: kind, Game: arena.DarkChess, Seed: 1, Games: 200,
		Fixed:  map[string]string{},
		Limits: arena.Limits{Startup: arena.DefaultStartupLimit},
		lines:  map[string]int{},
	}
	switch kind {
	case summary.KindGenerators:
		s.Generators = GeneratorSpec{TimedGames: 200, Timings: 10, Timing: 100 * time.Millisecond, TestNumbers: 1 << 24}
	case summary.KindSPRT:
		s.Games, s.SPRT = 20_000, stats.SPRT{Elo0: 0, Elo1: 20, Alpha: 0.05, Beta: 0.05}
	case summary.KindTune:
		s.Games, s.StepGames, s.Confirm = 2000, 8, 400
	}
	return s
}

// Files returns the study's file, or nothing if it came from flags alone.
func (s Spec) Files() []string {
	if s.file == "" {
		return nil
	}
	return []string{s.file}
}

// blame puts before an error the place where a key was written, if in a file.
func (s *Spec) blame(key string, err error) error {
	switch line := s.lines[key]; {
	case err == nil || s.file == "":
		return err
	case line > 0:
		return fmt.Errorf("%s:%d: %w", s.file, line, err)
	}
	return fmt.Errorf("%s: %w", s.file, err)
}
