package summary

import (
	"fmt"

	"darkchess/internal/base/printable"
)

// Variety says how much some games can tell. It is zero in summaries from before release 0.3.0,
// whose intervals took every pair as an observation.
type Variety struct {
	// Starts counts the different start positions. The games from one are one observation.
	Starts int `json:"starts,omitempty"`
	// Distinct counts the games that remain if identical ones count once.
	Distinct int `json:"distinct_games,omitempty"`
}

// RoundsTell reports whether playing a start again brought other games than its first pair.
func (v Variety) RoundsTell() bool { return v.Distinct > 2*v.Starts }

// Repeated reports whether any start was played in more than one pair.
func (r Result) Repeated() bool { return r.Starts > 0 && r.Games > 2*r.Starts }

// Basis returns sentences on what the intervals of some settings' results rest on. The settings played the same starts.
func Basis(results ...Result) []string {
	games, distinct, roundsTell := 0, 0, false
	for _, r := range results {
		games, distinct, roundsTell = games+r.Games, distinct+r.Distinct, roundsTell || r.RoundsTell()
	}
	if distinct == 0 {
		return nil
	}
	sentences := []string{Variety{results[0].Starts, distinct}.Describe(games)}
	if results[0].Repeated() && !roundsTell {
		sentences = append(sentences, "The engines repeat their games, so only more boards or deals can tell more.")
	}
	return sentences
}

// Describe returns a sentence on the variety of a number of games.
func (v Variety) Describe(games int) string {
	return fmt.Sprintf("Intervals count the games from one start as one observation: %s, with %s of %d.",
		printable.Count(v.Starts, "start"), printable.Count(v.Distinct, "distinct game"), games)
}
