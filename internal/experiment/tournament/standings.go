package tournament

import (
	"cmp"

	"darkchess/internal/results/stats"
)

// Standing is one player's line of the table.
type Standing struct {
	Player int
	// Rank counts from 1, and equals share it. A gauntlet's challenger has 0.
	Rank   int
	Points int
	stats.WDL
	// TieBreak is the sum of the opponents' points, in a Swiss tournament.
	TieBreak int
	// Eliminated is the round of the second lost elimination match, or 0.
	Eliminated int
	// Score is the homework's per 20 games, against all its opponents together.
	// It is nil where results chose the opponents, which would bias it.
	Score *stats.Estimate
	// OnTheseBoards is Score with an interval for the boards that were played alone. It is nil unless repeating them brought new games.
	OnTheseBoards *stats.Estimate
}

func (s *Standing) add(points int) {
	s.Points += points
	switch points {
	case winPoints:
		s.Wins++
	case 0:
		s.Losses++
	default:
		s.Draws++
	}
}

// rank sets each Rank to one more than the number of better standings.
// The comparison is negative when a is the better.
func rank(standings []Standing, compare func(a, b Standing) int) {
	for i := range standings {
		standings[i].Rank = 1
		for _, other := range standings {
			if compare(other, standings[i]) < 0 {
				standings[i].Rank++
			}
		}
	}
}

func byPoints(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.TieBreak-a.TieBreak) }
