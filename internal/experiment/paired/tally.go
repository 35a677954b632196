package paired

import (
	"hash/maphash"

	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// MaxScore returns the most that a side can score in [summary.MatchGames] games under an [arena.Job.Rules].
func MaxScore(rules string) float64 {
	return summary.MatchGames * arena.VariantOf(rules).Traits().MaxPoints
}

// Tally counts results from side A's view. Its unit is the pair, since deals
// are lopsided: a game counts once the other game on its board has come too.
// The pairs from one start are one cluster, and so one observation.
// The zero value is empty. Arrays of two are indexed by [arena.Side].
type Tally struct {
	WDL   stats.WDL
	Pairs stats.Pairs
	// Shares has A's part of the points in the same pairs, and Adjusted has that less their luck.
	Shares   stats.Clusters
	Adjusted stats.AdjustedPairs
	// Scores has each side's [PairScore] in them.
	Scores [2]stats.Clusters
	Census Census
	// Points is the plain sum of the homework's points.
	Points   [2]float64
	Forfeits [2]int
	Usage    [2]arena.Usage
	// Adjudicated counts the games that ended so.
	Adjudicated int
	// Pardons counts the faults that were forgiven.
	Pardons [2]int
	// PairScores has A's score in each pair, in the order they were completed.
	PairScores []PairScore

	// Course is equal for two tallies whose games, pair by pair, had the same length, ending and scores.
	Course uint64

	rules   string
	waiting map[pairKey]arena.Result
}

// PairScore is a pair's points, scaled to [summary.MatchGames] games.
type PairScore struct {
	Pair  int
	Score float64
}

type pairKey struct {
	group string
	pair  int
}

// Add takes a result, in any order, and reports whether it completed a pair.
func (t *Tally) Add(result arena.Result) bool {
	t.rules = result.Job.Rules
	key := pairKey{result.Job.Group, result.Job.Pair}
	other, found := t.waiting[key]
	if !found {
		if t.waiting == nil {
			t.waiting = map[pairKey]arena.Result{}
		}
		t.waiting[key] = result
		return false
	}
	delete(t.waiting, key)
	t.addGame(other)
	t.addGame(result)
	t.Census.Add([2]int{}, Identify(other))
	start, won := t.Census.Add([2]int{}, Identify(result)), other.Points(arena.A)+result.Points(arena.A)
	t.Pairs[int(2*won)]++
	t.Shares.Add(start, won/2)
	t.Adjusted.Add(start, won, other.Luck+result.Luck)
	for side := range t.Scores {
		points := other.Scores[side] + result.Scores[side]
		score := points * (summary.MatchGames / 2)
		t.Points[side] += points
		t.Scores[side].Add(start, score)
		if arena.Side(side) == arena.A {
			t.PairScores = append(t.PairScores, PairScore{key.pair, score})
		}
	}
	return true
}

func (t *Tally) addGame(result arena.Result) {
	t.WDL.Add(result.Points(arena.A))
	type course struct {
		pair, length int
		first        arena.Side
		ending       string
		scores       [2]float64
	}
	t.Course += maphash.Comparable(identitySeed, course{result.Job.Pair, result.Length(), result.Job.First, result.Ending, result.Scores})
	if result.Ending == arena.Adjudicated {
		t.Adjudicated++
	}
	for _, pardon := range result.Pardons {
		t.Pardons[pardon.Fault.Side]++
	}
	if result.Forfeit != nil {
		t.Forfeits[result.Forfeit.Side]++
	}
	for side := range t.Usage {
		t.Usage[side].Add(result.Usage[side])
	}
}

// Games returns the number of games in complete pairs.
func (t *Tally) Games() int { return 2 * len(t.PairScores) }

// Unpaired returns the number of games that wait for their pair's other game.
func (t *Tally) Unpaired() int { return len(t.waiting) }

// Score returns a side's homework score per [summary.MatchGames] games.
func (t *Tally) Score(side arena.Side) stats.Estimate {
	return t.Scores[side].Across().Estimate(0, t.MaxScore())
}

// OnTheseBoards returns A's result with intervals that hold for the starts that were played, and for
// no others. More rounds narrow them, as far as they bring distinct games.
func (t *Tally) OnTheseBoards() summary.BoardsResult {
	part := t.Census.DistinctPart()
	return summary.BoardsResult{
		Score: t.Scores[arena.A].Pooled().Discounted(part).Estimate(0, t.MaxScore()),
		Elo:   t.Shares.Pooled().Discounted(part).Elo(),
	}
}

// Faults returns the forfeits, with A as the agent.
func (t *Tally) Faults() summary.Faults {
	a, b := t.Forfeits[arena.A], t.Forfeits[arena.B]
	return summary.Faults{Forfeits: a + b, AgentForfeits: a, OpponentForfeits: b}
}

// MaxScore returns the [MaxScore] of the games' rules.
func (t *Tally) MaxScore() float64 { return MaxScore(t.rules) }

// Result returns side A's result.
func (t *Tally) Result() summary.Result {
	result := summary.Result{
		Games:       t.Games(),
		WDL:         t.WDL,
		Score:       t.Score(arena.A),
		Elo:         t.Shares.Across().Elo(),
		AdjustedElo: t.AdjustedElo(),
		Faults:      t.Faults(),
		Variety:     t.Census.Variety(),
	}
	if result.RoundsTell() {
		result.OnTheseBoards = new(t.OnTheseBoards())
	}
	return result
}

// AdjustedElo returns A's Elo with the luck of the flips taken out, or nil if that is no more
// precise. It is not where one side wins whatever is flipped.
func (t *Tally) AdjustedElo() *stats.Estimate {
	if !t.Adjusted.VariesLess(t.Pairs) {
		return nil
	}
	return new(t.Adjusted.Elo())
}
