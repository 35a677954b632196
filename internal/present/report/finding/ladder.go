package finding

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// firstRelease is what `make ladder` calls the agent that played the matches with no digest.
const firstRelease = "agent-0.1.0"

// Ladder adds to some ratings the opponent of each match, at its distance from that match's agent.
// It leaves out one whose distance, or whose agent's rating, is not known.
func Ladder(ladder summary.Summary, matches ...summary.Summary) (summary.Summary, error) {
	ratings := *ladder.Ratings
	ratings.Players = slices.Clone(ratings.Players)
	for _, m := range matches {
		if m.Match == nil {
			return ladder, fmt.Errorf("%s is no match, so it has no place among the ratings", m.Name)
		}
		agent, lead := m.Setup.Agent, m.Match.Total.Elo
		if m.Setup.AgentBuild == "" {
			agent = firstRelease
		}
		at := slices.IndexFunc(ladder.Ratings.Players, func(p summary.RatedPlayer) bool {
			return p.Name == agent && (p.Kind == stats.Fitted || p.Kind == stats.Anchor) && !p.OpenBelow && !p.OpenAbove
		})
		if at < 0 || max(-lead.Low, lead.High) >= stats.EloLimit {
			continue
		}
		from := ladder.Ratings.Players[at].Elo
		elo := stats.Estimate{Mean: from.Mean - lead.Mean, Unbounded: from.Unbounded}
		elo.Low = elo.Mean - math.Hypot(from.Mean-from.Low, lead.High-lead.Mean)
		elo.High = elo.Mean + math.Hypot(from.High-from.Mean, lead.Mean-lead.Low)
		ratings.Players = append(ratings.Players, summary.RatedPlayer{
			Name: fmt.Sprintf("%s, via %s", cmp.Or(m.Title, m.Setup.Opponent), agent), Rating: stats.Rating{Kind: stats.Fitted, Elo: elo},
		})
	}
	slices.SortStableFunc(ratings.Players, func(a, b summary.RatedPlayer) int { return cmp.Compare(b.Elo.Mean, a.Elo.Mean) })
	ladder.Ratings = &ratings
	return ladder, nil
}
