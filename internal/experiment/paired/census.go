package paired

import (
	"hash/maphash"
	"math"

	"darkchess/cdc"
	"darkchess/games/starts"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// Identity tells one game from another. It holds only within one process.
type Identity struct {
	// Start is shared by the games from one position, whatever its name and whoever moves first.
	Start uint64
	// Course is shared by games from one start that also went alike, move for move.
	Course uint64
}

var identitySeed = maphash.MakeSeed()

// Identify returns a game's identity.
func Identify(result arena.Result) Identity {
	type start struct {
		position cdc.Position
		opening  string
		secret   uint64
	}
	type course struct {
		start, moves uint64
		first        arena.Side
		ending       string
		scores       [2]float64
	}
	job := result.Job
	from := start{position: job.Board.Position.WithTurn(cdc.Red), opening: job.Board.Start}
	// A board that shows some pieces has a character of its own, whatever lies under the rest.
	// So has an opening, whatever the dice. From the usual start, each fall of them is a new sample of the game.
	if job.Board.Position.Bitboard(cdc.FaceDown) == math.MaxUint32 || job.Board.Start == starts.Usual {
		from.secret = job.Deal
	}
	id := Identity{Start: maphash.Comparable(identitySeed, from)}
	id.Course = maphash.Comparable(identitySeed, course{id.Start, result.MovesDigest, job.First, result.Ending, result.Scores})
	return id
}

// Census numbers the starts of some games, and counts the distinct games. The zero value is empty.
type Census struct {
	starts map[uint64]int
	seen   map[meeting]bool
	games  int
}

// A meeting is a game between two numbered players.
type meeting struct {
	players [2]int
	course  uint64
}

// Add counts a game between two numbered players. It returns the number of its start, from 0 in the order that they first come.
func (c *Census) Add(players [2]int, id Identity) int {
	if c.starts == nil {
		c.starts, c.seen = map[uint64]int{}, map[meeting]bool{}
	}
	if _, known := c.starts[id.Start]; !known {
		c.starts[id.Start] = len(c.starts)
	}
	c.seen[meeting{players, id.Course}] = true
	c.games++
	return c.starts[id.Start]
}

// Variety returns the counts.
func (c *Census) Variety() summary.Variety {
	return summary.Variety{Starts: len(c.starts), Distinct: len(c.seen)}
}

// DistinctPart returns the part of the games that are distinct, from 0 to 1.
func (c *Census) DistinctPart() float64 { return float64(len(c.seen)) / float64(max(1, c.games)) }
