// Package match plays two engines against each other on a set of boards, each
// from both sides.
package match

import (
	"context"
	"errors"
	"fmt"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/stats"
)

// Command names a match in its journal.
const Command = "match"

// The most deals, and the most boards from files, that get a row each.
const (
	maxDealRows = 20
	maxFileRows = 200
)

// Match describes a match.
type Match struct {
	// Engines holds those that the pairing names.
	Engines arena.Engines
	Pairing paired.Pairing
	Boards  paired.BoardSet
	// Rounds is how many times each board is played from both sides.
	Rounds int
	// Pairs, unless zero, takes its place: the boards are played in turn until there are so many.
	Pairs int
}

// settings is what a match keeps in its journal's header.
type settings struct {
	Players     [2]arena.Player `json:"players"`
	Boards      string          `json:"boards"`
	BoardDigest string          `json:"board_digest"`
	ByBoard     bool            `json:"by_board"`
	Games       int             `json:"games"`
	Rules       string          `json:"rules"`
	KeepColors  bool            `json:"keep_colors"`
	Limits      arena.Limits    `json:"limits"`
}

// Play plays the match, or what its journal lacks of it, with a record of each game.
// A dry run only says how long that would take, and has no report.
func (m Match) Play(ctx context.Context, options runner.Options) (_ *Report, err error) {
	// Deals take time to make, so too many are refused first.
	if _, err := m.countPairs(min(m.Boards.Deals, paired.MaxPairs)); err != nil {
		return nil, err
	}
	boards, err := m.Boards.Load()
	if err != nil {
		return nil, err
	}
	pairs, err := m.countPairs(len(boards))
	if err != nil {
		return nil, err
	}
	jobs, deals := m.Pairing.Jobs(boards, pairs), min(pairs, len(boards))
	if m.Boards.FaceDown { // each round has other secrets
		deals = pairs
	}
	s := settings{
		Players:     m.Pairing.Players,
		Boards:      m.Boards.Describe(deals),
		BoardDigest: paired.Digest(boards),
		ByBoard:     m.Boards.Deals <= maxDealRows && len(boards) <= maxFileRows && !m.Boards.FaceDown,
		Games:       len(jobs),
		Rules:       m.Pairing.Variant.Traits().Rules,
		KeepColors:  m.Pairing.KeepColors,
		Limits:      m.Pairing.Limits,
	}
	options.Records = true
	run, err := runner.Open(runner.Plan{Command: Command, Seed: m.Pairing.Seed, Settings: s, Engines: m.Engines}, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, run.Close()) }()
	if run.Announce(jobs); options.DryRun {
		return nil, nil
	}

	report := &Report{Dir: run.Dir(), header: run.Header(), settings: s}
	return report, run.Play(ctx, jobs, func(result arena.Result) error {
		report.add(result)
		run.Status("W-D-L " + stats.FormatWDL(report.Total.WDL))
		return nil
	})
}

func (m Match) countPairs(boards int) (int, error) {
	switch {
	case m.Pairs < 0 || m.Pairs > paired.MaxPairs:
		return 0, fmt.Errorf("cannot play %d pairs of games: the most is %d", m.Pairs, paired.MaxPairs)
	case m.Pairs > 0:
		return m.Pairs, nil
	case m.Rounds < 1:
		return 0, fmt.Errorf("cannot play %d rounds: want 1 or more", m.Rounds)
	case boards > 0 && m.Rounds > paired.MaxPairs/boards:
		return 0, fmt.Errorf("cannot play %d rounds on %s: a match has at most %d games", m.Rounds, printable.Count(boards, "board"), 2*paired.MaxPairs)
	}
	return m.Rounds * boards, nil
}

// Read reports on the match in a journal, which may be unfinished or still running.
func Read(header journal.Header, results []arena.Result) (*Report, error) {
	report := &Report{header: header}
	if err := header.DecodeSettings(&report.settings); err != nil {
		return nil, err
	}
	for _, player := range report.settings.Players {
		if _, err := header.Engines.Lookup(player.Engine); err != nil {
			return nil, err
		}
	}
	for _, result := range results {
		report.add(result)
	}
	return report, nil
}
