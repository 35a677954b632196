package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

const bestGameScore = 1.3

// model plays games on lopsided deals. The player's lead in a game is its
// skill, plus the deal's tilt towards its side, plus luck of deviation 1.
type model struct {
	name        string
	skill, tilt float64
	// swapped says that the tilt changes sign in the pair's second game. It
	// does not on a deal that suits one engine from either side.
	swapped bool
}

type game struct {
	halfPoints int
	score      float64
}

func (m model) pairOn(random *rand.Rand, tilt float64) (games [2]game) {
	const drawMargin, bonusPerLead = 0.4, 0.1
	for i := range games {
		lead := m.skill + tilt + random.NormFloat64()
		bonus := min(0.3, max(0, bonusPerLead*lead))
		switch {
		case lead > drawMargin:
			games[i] = game{2, 1 + bonus}
		case lead > -drawMargin:
			games[i] = game{1, 0.2 + bonus}
		}
		if m.swapped {
			tilt = -tilt
		}
	}
	return games
}

// match returns the homework score and the results, by pairs and by games.
func (m model) match(random *rand.Rand, size int) (byPair, byGame Sample, pairs Pairs) {
	for range size {
		games := m.pairOn(random, m.tilt*random.NormFloat64())
		byPair.Add((games[0].score + games[1].score) / 2)
		byGame.Add(games[0].score)
		byGame.Add(games[1].score)
		pairs[games[0].halfPoints+games[1].halfPoints]++
	}
	return byPair, byGame, pairs
}

// coverage returns how often, in percent, each kind of interval holds the truth.
func (m model) coverage(size int) (score, elo, scoreByGame float64) {
	const matches, longRun = 2000, 50_000
	random := rand.New(rand.NewPCG(1, uint64(size)))
	truth, _, truePairs := m.match(random, longRun)
	longRunElo := truePairs.Elo().Mean
	hit := func(e Estimate, truth float64) float64 {
		if e.Low <= truth && truth <= e.High {
			return 100.0 / matches
		}
		return 0
	}
	for range matches {
		byPair, byGame, pairs := m.match(random, size)
		score += hit(byPair.Estimate(0, bestGameScore), truth.Mean())
		elo += hit(pairs.Elo(), longRunElo)
		scoreByGame += hit(byGame.Estimate(0, bestGameScore), truth.Mean())
	}
	return score, elo, scoreByGame
}

func trueElo(score float64) float64 { return -400 * math.Log10(1/score-1) }

func TestIntervalsCoverTheTruth(t *testing.T) {
	for _, m := range []model{
		{"equal engines, lopsided deals", 0, 1.5, true},
		{"a stronger engine, lopsided deals", 1, 1.5, true},
		{"a far stronger engine, lopsided deals", 2.5, 1.5, true},
		{"deals that suit one engine", 0.3, 1.5, false},
	} {
		// Ten pairs cannot rule out a rare result, so there the interval errs wide.
		for _, c := range []struct {
			size int
			most float64
		}{{10, 99.9}, {50, 97.5}, {200, 96.5}} {
			score, elo, byGame := m.coverage(c.size)
			t.Logf("%-38s %3d pairs: score %.1f%%, Elo %.1f%%, score by single games %.1f%%", m.name, c.size, score, elo, byGame)
			if min(score, elo) < 93.5 || max(score, elo) > c.most {
				t.Errorf("%s, %d pairs: coverage is outside 93.5%% to %.1f%%", m.name, c.size, c.most)
			}
		}
	}
}

func TestSingleGamesGiveWrongIntervals(t *testing.T) {
	if _, _, got := (model{tilt: 1.5, swapped: true}).coverage(50); got < 99 {
		t.Errorf("on lopsided deals they cover %.1f%%, want needlessly wide ones", got)
	}
	if _, _, got := (model{tilt: 1.5}).coverage(50); got > 91 {
		t.Errorf("on deals that suit one engine they cover %.1f%%, want too narrow ones", got)
	}
}

// This is the case that makes intervals from ten pairs as wide as they are.
func TestRareLossesAreAllowedFor(t *testing.T) {
	const size, winRate = 10, 0.8
	ours, plain := 0.0, 0.0
	for wins := range size + 1 {
		chance := distuv.Binomial{N: size, P: winRate}.Prob(float64(wins))
		s := newScores(size-wins, wins)
		if e := s.Estimate(0, 1); e.Low <= winRate && winRate <= e.High {
			ours += 100 * chance
		}
		if math.Abs(s.mean-winRate) <= student(s.n).Quantile(0.975)*s.standardError() {
			plain += 100 * chance
		}
	}
	t.Logf("coverage %.1f%%, with Student's plain interval %.1f%%", ours, plain)
	if ours < 95 || plain > 90 {
		t.Error("want at least 95%, where the plain interval has under 90%")
	}
}
