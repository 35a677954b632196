// Package tournament pairs and ranks a field of engines.
//
// A tournament keeps no state. [Plan.Progress] replays its pairings from the
// results so far and lists the games that can be played next, so a resumed
// tournament takes the same course as one that was never stopped.
package tournament

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/paired"
)

// Format is a way to pair players.
type Format string

// The formats. In a gauntlet, player 0 meets each of the others.
const (
	RoundRobin        Format = "round-robin"
	Gauntlet          Format = "gauntlet"
	Swiss             Format = "swiss"
	DoubleElimination Format = "double-elimination"
)

// Formats returns the names of the formats.
func Formats() []string {
	return []string{string(RoundRobin), string(Gauntlet), string(Swiss), string(DoubleElimination)}
}

// Plan is all that decides the pairings, besides the results.
type Plan struct {
	Format Format `json:"format"`
	// Players is the size of the field. Players are numbered from 0.
	Players int `json:"players"`
	// Pairs is how many boards two players share when they meet, each played
	// from both sides. Double elimination has BestOf instead.
	Pairs int `json:"pairs,omitempty"`
	// Rounds is the length of a Swiss tournament.
	Rounds int `json:"rounds,omitempty"`
	// BestOf is the length of an elimination match before the final: 1 or 3.
	BestOf int `json:"best_of,omitempty"`
	// Warnings forgives each player's first overrun of time in an elimination match.
	Warnings bool `json:"warnings,omitempty"`
	// Rules are the games' own, which bound a score.
	Rules string `json:"rules"`
	// Seed decides every lot.
	Seed uint64 `json:"seed,string"`
}

// Validate reports a plan that cannot be played. The other methods assume none.
func (p Plan) Validate() error {
	switch {
	case !slices.Contains(Formats(), string(p.Format)):
		return fmt.Errorf("%q is not a format: want one of %s", p.Format, strings.Join(Formats(), ", "))
	case p.Players < 2:
		return fmt.Errorf("a tournament needs at least 2 engines, not %d", p.Players)
	case p.Format != Swiss && p.Rounds != 0:
		return errors.New("only a Swiss tournament takes a number of rounds; pairs lengthen a meeting")
	case p.Format != DoubleElimination && p.BestOf != 0:
		return errors.New("only double elimination plays best-of matches; pairs lengthen a meeting")
	case p.Format == DoubleElimination && p.Pairs != 0:
		return errors.New("double elimination plays best-of matches, not pairs")
	case p.Format == DoubleElimination && p.BestOf != 1 && p.BestOf != 3:
		return fmt.Errorf("a match is best of 1 or best of 3, not best of %d", p.BestOf)
	case p.Format != DoubleElimination && (p.Pairs < 1 || p.Pairs > p.maxPairs()):
		return fmt.Errorf("a meeting in this field is 1 to %d pairs of games, not %d", p.maxPairs(), p.Pairs)
	case p.Format == Swiss && (p.Rounds < 1 || p.Rounds > MaxRounds(p.Players)):
		return fmt.Errorf("%d engines can play 1 to %d Swiss rounds without a rematch, not %d", p.Players, MaxRounds(p.Players), p.Rounds)
	}
	return nil
}

// maxPairs keeps a mistyped count from exhausting the memory.
func (p Plan) maxPairs() int { return max(1, paired.MaxPairs/(p.Players*(p.Players-1)/2)) }

// games returns the length of the tournament, or 0 if results decide it.
func (p Plan) games() int {
	meetings := map[Format]int{RoundRobin: p.Players * (p.Players - 1) / 2, Gauntlet: p.Players - 1, Swiss: p.Players / 2 * p.Rounds}
	return 2 * p.Pairs * meetings[p.Format]
}

// Game names one game of a tournament.
type Game struct {
	// Round counts from 1.
	Round int
	// Players holds the first mover, then the second.
	Players [2]int
	// Board numbers the start position, from 0. The meetings of one round use
	// the same boards, and each round has its own.
	Board int
	// Forgiven says which of the two may still overrun its time once.
	Forgiven [2]bool
}

// Result is how a game went for its first and second mover.
type Result struct {
	// Points are 2 for a win, 1 for a draw and 0 for a loss.
	Points [2]int
	// Scores are the homework's.
	Scores [2]float64
	// Overran says who overran its time.
	Overran [2]bool
	paired.Identity
}

const winPoints = 2

// Bye takes the place of a missing opponent.
const Bye = -1

// Meeting is what two players have played against each other in one round.
type Meeting struct {
	Round int
	// Bracket is "winners", "losers" or "final" in double elimination.
	Bracket string
	// Players may hold [Bye], in second place.
	Players [2]int
	Points  [2]int
	// Warned says who has overrun its time.
	Warned [2]bool
	// Advances is the player who won an elimination match, else [Bye].
	Advances int
}

// Progress is the state of a tournament.
type Progress struct {
	// Pending holds the games that can start now; none, if the tournament is over.
	Pending  []Game
	Meetings []Meeting
	// Standings holds every player, best first.
	Standings []Standing
}

// Progress replays the tournament as far as the results go.
func (p Plan) Progress(results map[Game]Result) Progress {
	r := &replay{plan: p, results: results, lots: prng.Seeded(prng.Derive(p.Seed, lotsIndex))}
	for player := range p.Players {
		r.Standings = append(r.Standings, Standing{Player: player})
	}
	switch p.Format {
	case RoundRobin:
		r.allMeet(p.Players)
	case Gauntlet:
		r.allMeet(1)
	case Swiss:
		r.swiss()
	case DoubleElimination:
		r.doubleElimination()
	}
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return a.Rank - b.Rank })
	return r.Progress
}

// lotsIndex keeps the lots apart from the deals and games of the same seed,
// which count up from 0.
const lotsIndex = math.MaxUint64
