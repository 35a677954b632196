// Package paired is what the experiments share: boards, the pair of games that is
// played on each from both sides, and the tally of such pairs.
package paired

import (
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/referee/arena"
)

// A run's seed feeds separate streams.
const (
	dealSeeds = iota
	gameSeeds
	secretSeeds
	// SeedStreams is their number. Other users of a run's seed count on from it.
	SeedStreams
)

// Pairing makes the jobs of two players. Results are from the first one's side.
type Pairing struct {
	// Group labels the jobs and keeps their ids apart from other pairings'.
	Group   string
	Players [2]arena.Player
	Variant arena.Variant
	Limits  arena.Limits
	// Seed is the run's. Pairings that share it give the same pair the same
	// seeds, so that settings are compared on equal luck.
	Seed uint64
	// KeepColors alternates the first mover and leaves each player its pieces.
	// Otherwise the players swap colours.
	KeepColors bool
}

// Check refuses conditions that the game does not have.
func (p Pairing) Check() error {
	if traits := p.Variant.Traits(); p.KeepColors && !traits.EitherBegins {
		return fmt.Errorf("keep-colors is not for %s, whose positions say who moves", traits.Name)
	}
	return p.Limits.Check(p.Variant)
}

// Pair returns the two games on one board. A moves first in the first of them,
// and B in the second. Pairs are counted from zero.
func (p Pairing) Pair(pair int, board arena.Board) []arena.Job {
	jobs := make([]arena.Job, 2)
	for leg := range jobs {
		job := &jobs[leg]
		*job = arena.Job{
			ID:      fmt.Sprintf("%04d%c", pair+1, 'a'+leg),
			Group:   p.Group,
			Pair:    pair,
			Board:   board,
			Players: p.Players,
			First:   arena.Side(leg),
			Rules:   p.Variant.Traits().Rules,
			Seed:    prng.Derive(prng.Derive(p.Seed, gameSeeds), uint64(2*pair+leg)),
			Limits:  p.Limits,
		}
		if p.Group != "" {
			job.ID = p.Group + "/" + job.ID
		}
		secret := prng.Derive(prng.Derive(p.Seed, secretSeeds), uint64(pair))
		if job.SeedChance(secret); board.Position.Bitboard(cdc.FaceDown) != 0 {
			job.Deal = secret
		}
	}
	if p.KeepColors {
		jobs[1].Board.Position = board.Position.WithTurn(board.Position.Turn().Opponent())
	}
	return jobs
}

// Jobs returns a number of pairs, going through the boards again and again.
func (p Pairing) Jobs(boards []arena.Board, pairs int) []arena.Job {
	jobs := make([]arena.Job, 0, 2*pairs)
	for pair := range pairs {
		jobs = append(jobs, p.Pair(pair, boards[pair%len(boards)])...)
	}
	return jobs
}
