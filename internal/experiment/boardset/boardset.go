// Package boardset makes a set of boards like the ten of the match: fair ones,
// in order of difficulty.
package boardset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/results/stats"
)

// Recipe decides a set of boards: the same recipe gives the same boards.
type Recipe struct {
	Seed  uint64
	Count int
	// MaxClustering bounds each candidate's clustering, which is drawn uniformly.
	MaxClustering deal.Clustering
	// A candidate is fair if red's share of the points in FairnessGames of
	// baseline self-play is within MaxBias of one half.
	FairnessGames int
	MaxBias       float64
	// RankingPairs is how often the classic preset plays each board from both
	// sides against the baseline, to order the boards.
	RankingPairs int
	// Playouts is every player's budget for a ply, unless there are Iterations.
	Playouts, Iterations int
}

// Standard returns the recipe of the ten boards.
func Standard() Recipe {
	return Recipe{
		Seed: 2021, Count: 10, MaxClustering: deal.Clustering{Colour: 0.8, Strength: 0.8},
		FairnessGames: 40, MaxBias: 0.15, RankingPairs: 40, Playouts: 2000,
	}
}

// Board is a fair board and what was measured on it.
type Board struct {
	Position   cdc.Position
	Candidate  int
	Clustering deal.Clustering
	// RedShare is red's share of the points in self-play (win 1, draw 1/2).
	RedShare float64
	// Score is the classic preset's homework score a game.
	Score stats.Estimate
}

// candidatesPerBoard ends a search whose test of fairness nothing passes.
const candidatesPerBoard = 50

// Make takes the first fair candidates, and only then lets the agent play, so
// that its results order the boards but never choose them. It tells progress of
// each candidate.
func (r Recipe) Make(ctx context.Context, progress func(board Board, fair bool)) ([]Board, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	var boards []Board
	for candidate := 0; len(boards) < r.Count; candidate++ {
		if candidate == candidatesPerBoard*r.Count {
			return nil, fmt.Errorf("only %d of %d candidates were fair: allow more bias", len(boards), candidate)
		}
		board, fair, err := r.try(ctx, candidate)
		if err != nil {
			return nil, err
		}
		if fair {
			boards = append(boards, board)
		}
		progress(board, fair)
	}
	slices.SortStableFunc(boards, func(a, b Board) int { return cmp.Compare(b.Score.Mean, a.Score.Mean) })
	return boards, nil
}

func (r Recipe) try(ctx context.Context, candidate int) (board Board, fair bool, err error) {
	seed := prng.Derive(r.Seed, uint64(candidate))
	random := prng.Seeded(seed)
	clustering := deal.Clustering{
		Colour:   random.Float64() * r.MaxClustering.Colour,
		Strength: random.Float64() * r.MaxClustering.Strength,
	}
	board = Board{Position: deal.Clustered(seed, clustering), Candidate: candidate, Clustering: clustering}
	if board.RedShare, err = r.redShare(ctx, board.Position, prng.Derive(seed, 2)); err != nil {
		return board, false, err
	}
	const rounding = 1e-9
	if fair = math.Abs(board.RedShare-0.5) <= r.MaxBias+rounding; fair {
		board.Score, err = r.classicScore(ctx, board.Position, prng.Derive(seed, 3))
	}
	return board, fair, err
}

func (r Recipe) check() error {
	within := func(x, high float64) bool { return 0 <= x && x <= high }
	switch {
	case min(r.Count, r.FairnessGames, r.RankingPairs, cmp.Or(r.Iterations, r.Playouts)) < 1:
		return errors.New("the numbers of boards, games, pairs and playouts or iterations must each be at least 1")
	case !within(r.MaxClustering.Colour, 1) || !within(r.MaxClustering.Strength, 1):
		return errors.New("clustering runs from 0 to 1")
	case !within(r.MaxBias, 0.5):
		return errors.New("the bias runs from 0 to 0.5")
	}
	return nil
}
