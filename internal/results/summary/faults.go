package summary

import (
	"fmt"

	"darkchess/internal/base/printable"
)

// Faults counts the games that were lost by a crash, an illegal move or the like.
type Faults struct {
	// Forfeits counts those of both sides. Summaries from before release 0.3.0 have only this.
	Forfeits         int `json:"forfeits,omitempty"`
	AgentForfeits    int `json:"agent_forfeits,omitempty"`
	OpponentForfeits int `json:"opponent_forfeits,omitempty"`
}

// Add counts in the faults of other games.
func (f *Faults) Add(other Faults) {
	f.Forfeits += other.Forfeits
	f.AgentForfeits += other.AgentForfeits
	f.OpponentForfeits += other.OpponentForfeits
}

// Forfeited returns sentences on which settings forfeited, and how often. A point without a label is the only one.
func Forfeited(points ...Point) (sentences []string) {
	for _, side := range []struct {
		name  string
		count func(Faults) int
	}{
		{"The agent", func(f Faults) int { return f.AgentForfeits }},
		{"The opponent", func(f Faults) int { return f.OpponentForfeits }},
		{"One side or the other", func(f Faults) int { return f.Forfeits - f.AgentForfeits - f.OpponentForfeits }},
	} {
		var counts []string
		for _, point := range points {
			if n := side.count(point.Faults); n > 0 {
				count := fmt.Sprintf("%d of %s", n, printable.Count(point.Games, "game"))
				if point.Label != "" {
					count += " with " + point.Label
				}
				counts = append(counts, count)
			}
		}
		if counts != nil {
			sentences = append(sentences, side.name+" forfeited "+printable.List(counts)+".")
		}
	}
	return sentences
}
