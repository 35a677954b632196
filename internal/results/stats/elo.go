package stats

import "math"

// EloLimit caps every Elo figure, in both directions. It stands for "off the
// scale", a score of 99.9% or more, and [FormatElo] leaves such an end open.
const EloLimit = 1200

// normalisedScale makes normalised Elo equal Elo between near equals that
// never draw.
const normalisedScale = 800 / math.Ln10

// WDL counts one player's games. Intervals come from [Pairs], since two games
// on one board are not independent.
type WDL struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Add counts a game that brought 1, 1/2 or 0 points.
func (w *WDL) Add(points float64) {
	switch points {
	case 1:
		w.Wins++
	case 0:
		w.Losses++
	default:
		w.Draws++
	}
}

// Games returns their number.
func (w WDL) Games() int { return w.Wins + w.Draws + w.Losses }

// Share returns the player's part of the points, with a draw as half a win.
func (w WDL) Share() float64 {
	return float64(2*w.Wins+w.Draws) / float64(2*max(1, w.Games()))
}

// Pairs counts one player's pairs of games, each a board played from both
// sides, by half points won: LL, LD, WL or DD, WD, WW.
type Pairs [5]int

// Elo returns the player's Elo advantage, if each pair had a start of its own.
func (p Pairs) Elo() Estimate { return newScores(p[:]...).Elo() }

// NormalisedElo returns the advantage in units of the results' own spread.
func (p Pairs) NormalisedElo() Estimate { return newScores(p[:]...).normalisedElo() }

// scores is a sample of shares of the points, from 0 to 1.
type scores struct {
	Sample
	gamesEach float64
}

// newScores takes counts of observations by half points won.
func newScores(counts ...int) scores {
	halfPoints := float64(len(counts) - 1)
	s := scores{gamesEach: halfPoints / 2}
	for won, count := range counts {
		s.addRepeated(float64(won)/halfPoints, count)
	}
	return s
}

// Elo returns the advantage that a sample of shares of the points shows.
func (s Sample) Elo() Estimate { return s.Estimate(0, 1).through(eloAt) }

func (s scores) normalisedElo() Estimate {
	if s.n == 0 {
		return Estimate{0, -EloLimit, EloLimit, true}
	}
	perGame := s.deviation() * math.Sqrt(s.gamesEach)
	return s.Estimate(0, 1).through(func(score float64) float64 {
		return limitElo(normalisedScale * (score - 0.5) / perGame)
	})
}

// Superiority returns the likelihood that the player with these shares of the points is the
// stronger. It passes 97.5% exactly when the Elo's interval lies above zero.
func (s Sample) Superiority() float64 {
	return 0.5 + math.Copysign(1-s.p(0.5, 0, 1), s.mean-0.5)/2
}

// deviation returns the standard deviation, but no less than one more result
// at the far end of the scale would cause alone. So it is never zero.
func (s Sample) deviation() float64 {
	n := s.n
	farthest := max(s.mean, 1-s.mean)
	return max(math.Sqrt(s.squares/n), farthest*math.Sqrt(n)/(n+1))
}

// eloAt returns the advantage that brings a share of the points, and shareAt is its inverse.
func eloAt(share float64) float64 { return limitElo(400 * math.Log10(share/(1-share))) }

func shareAt(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

func limitElo(elo float64) float64 { return max(-EloLimit, min(EloLimit, elo)) }
