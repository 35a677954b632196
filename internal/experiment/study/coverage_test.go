package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// A world has engines that are partly deterministic. Each board suits one of them, and has a usual
// game from each side. Over all boards, the agent wins a game with the chance share.
type world struct {
	share float64
	// repeats is the chance that a game is its board's usual one. If byBoard, it is the
	// chance that every game on a board is, and the other boards repeat none.
	repeats float64
	byBoard bool
}

func (w world) String() string { return fmt.Sprintf("repeats %v, by board %v", w.repeats, w.byBoard) }

type worldBoard struct {
	arena.Board
	chance, repeats float64
	usual           [2]float64
}

func (w world) boards(random *rand.Rand, n int) []worldBoard {
	const suits = 0.4
	boards := make([]worldBoard, n)
	for i := range boards {
		b := &boards[i]
		b.Start, b.chance, b.repeats = strconv.Itoa(i), w.share+suits*(random.Float64()-0.5), w.repeats
		if w.byBoard {
			b.repeats = math.Floor(w.repeats + random.Float64())
		}
		b.usual = [2]float64{math.Floor(b.chance + random.Float64()), math.Floor(b.chance + random.Float64())}
	}
	return boards
}

// share is the agent's true share on this board.
func (b worldBoard) share() float64 {
	return b.repeats*(b.usual[0]+b.usual[1])/2 + (1-b.repeats)*b.chance
}

// game takes its number in a run that goes through the boards again and again.
func game(random *rand.Rand, boards []worldBoard, number int) arena.Result {
	b, first := boards[number/2%len(boards)], number%2
	result, won := arena.Result{Job: arena.Job{Pair: number / 2, Board: b.Board, First: arena.Side(first)}, Winner: arena.B}, b.usual[first]
	if random.Float64() >= b.repeats {
		won, result.MovesDigest = math.Floor(b.chance+random.Float64()), random.Uint64()
	}
	if won == 1 {
		result.Winner = arena.A
	}
	result.Scores[result.Winner] = 1
	return result
}

func (w world) match(random *rand.Rand, boards, pairs int) (tally paired.Tally, shareOnThese float64) {
	list := w.boards(random, boards)
	for number := range 2 * pairs {
		tally.Add(game(random, list, number))
		shareOnThese += list[number/2%boards].share() / float64(2*pairs)
	}
	return tally, shareOnThese
}

func elo(share float64) float64 { return 400 * math.Log10(share/(1-share)) }

var partlyDeterministic = []world{{repeats: 0}, {repeats: 0.5}, {repeats: 0.5, byBoard: true}, {repeats: 0.9}, {repeats: 1}}

func TestIntervalsCoverWithPartlyDeterministicEngines(t *testing.T) {
	t.Parallel()
	const runs, share, lower = 1000, 0.65, 0.55
	for _, w := range partlyDeterministic {
		for _, size := range []struct{ boards, pairs int }{{2, 40}, {10, 15}, {10, 60}, {50, 100}} {
			random, covered := rand.New(rand.NewPCG(1, uint64(size.pairs))), map[string]float64{}
			check := func(name string, e stats.Estimate, truth float64) {
				const grain = 1e-9
				if e.Low-grain <= truth && truth <= e.High+grain || e.Unbounded {
					covered[name] += 100.0 / runs
				}
			}
			for range runs {
				a, aHere := world{share, w.repeats, w.byBoard}.match(random, size.boards, size.pairs)
				b, bHere := world{lower, w.repeats, w.byBoard}.match(random, size.boards, size.pairs)
				result, d := a.Result(), compare([]paired.Tally{a, b}, stats.EveryTwo(2)).difference(0, 1)
				check("score", result.Score, summary.MatchGames*share)
				check("Elo", result.Elo, elo(share))
				check("difference", d.Estimate, summary.MatchGames*(share-lower))
				check("score on these", a.OnTheseBoards().Score, summary.MatchGames*aHere)
				if d.OnTheseBoards != nil {
					d = *d.OnTheseBoards
				}
				check("difference on these", d.Estimate, summary.MatchGames*(aHere-bHere))
			}
			line := fmt.Sprintf("%v, %+v:", w, size)
			for _, name := range []string{"score", "Elo", "difference", "score on these", "difference on these"} {
				if line += fmt.Sprintf(" %s %.1f%%", name, covered[name]); covered[name] < 93 {
					t.Errorf("%v, %+v: the %s is covered too seldom", w, size, name)
				}
			}
			t.Log(line)
		}
	}
}

// verdicts returns how often, in percent, a test ends in each decision.
func (w world) verdicts(random *rand.Rand, test stats.SPRT, boards, runs int) map[summary.Decision]float64 {
	const mostGames = 1000
	percent := map[summary.Decision]float64{}
	for range runs {
		j, list := newJudge(test), w.boards(random, boards)
		for number := range mostGames {
			if j.add(game(random, list, number)) {
				break
			}
		}
		percent[j.Decision] += 100 / float64(runs)
	}
	return percent
}

func TestSPRTKeepsItsErrorRatesWithPartlyDeterministicEngines(t *testing.T) {
	t.Parallel()
	const mostErrors = 7 // two standard errors above 5%
	for i, level := range partlyDeterministic {
		random, ahead := rand.New(rand.NewPCG(2, uint64(i))), level
		level.share, ahead.share = 0.5, 0.65
		test := stats.SPRT{Elo1: elo(ahead.share), Alpha: 0.05, Beta: 0.05, Logistic: i%2 == 1}
		if !test.Logistic {
			longRun, _ := ahead.match(random, 50_000, 50_000)
			test.Elo1 = longRun.Pairs.NormalisedElo().Mean
		}
		// On few boards a test seldom ends early, and errs far less than it may, so few runs tell.
		for _, size := range [][2]int{{40, 500}, {10, 100}, {2, 50}} {
			boards, runs := size[0], size[1]
			h0, h1 := level.verdicts(random, test, boards, runs), ahead.verdicts(random, test, boards, runs)
			t.Logf("%v, %d boards, %s: wrong %.1f%% under H0 and %.1f%% under H1, right %.1f%% and %.1f%%", level, boards, test.Unit(),
				h0[summary.AcceptH1], h1[summary.AcceptH0], h0[summary.AcceptH0], h1[summary.AcceptH1])
			if max(h0[summary.AcceptH1], h1[summary.AcceptH0]) > mostErrors {
				t.Errorf("%v, %d boards: it errs too often", level, boards)
			}
			if boards == 40 && min(h0[summary.AcceptH0], h1[summary.AcceptH1]) < 50 {
				t.Errorf("%v: forty boards seldom decide", level)
			}
		}
	}
}
