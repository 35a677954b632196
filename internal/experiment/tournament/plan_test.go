package tournament

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
)

// referee decides a game: the first mover's points.
type referee func(Game) int

func lowerNumberWins(g Game) int {
	if g.Players[0] < g.Players[1] {
		return 2
	}
	return 0
}

func allDrawn(Game) int { return 1 }

// byChance gives one game the same result whenever it is asked.
func byChance(seed uint64) referee {
	return func(g Game) int {
		return rand.New(rand.NewPCG(seed, uint64(g.Board<<16|g.Players[0]<<8|g.Players[1]))).IntN(3)
	}
}

func resultOf(points int) Result {
	homework := []float64{0, 0.2, 1}
	return Result{Points: [2]int{points, 2 - points}, Scores: [2]float64{homework[points], homework[2-points]}}
}

// result gives each board a start of its own.
func (decide referee) result(game Game) Result {
	result := resultOf(decide(game))
	result.Start, result.Course = uint64(game.Board), uint64(game.Board)
	return result
}

func usualPlan(format Format, players int, seed uint64) Plan {
	t := Tournament{Plan: Plan{Format: format}, Engines: make(arena.Engines, players), Conditions: paired.Pairing{Variant: arena.VariantOf("hw2"), Seed: seed}}
	return t.fullPlan(2)
}

// finish plays a whole tournament.
func finish(t *testing.T, plan Plan, decide referee) (Progress, map[Game]Result) {
	t.Helper()
	if err := plan.Validate(); err != nil {
		t.Fatal(err)
	}
	results := map[Game]Result{}
	for {
		progress := plan.Progress(results)
		if len(progress.Pending) == 0 {
			return progress, results
		}
		for _, game := range progress.Pending {
			if _, repeated := results[game]; repeated {
				t.Fatalf("%+v: %+v is asked for twice", plan, game)
			}
			results[game] = decide.result(game)
		}
	}
}

// column returns one figure of the standings, by player.
func column(standings []Standing, figure func(Standing) int) []int {
	figures := make([]int, len(standings))
	for _, s := range standings {
		figures[s.Player] = figure(s)
	}
	return figures
}

func ranks(p Progress) []int  { return column(p.Standings, func(s Standing) int { return s.Rank }) }
func points(p Progress) []int { return column(p.Standings, func(s Standing) int { return s.Points }) }

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestOrderOfResultsChangesNothing(t *testing.T) {
	for _, format := range Formats() {
		for seed := range uint64(10) {
			plan := usualPlan(Format(format), 7, seed)
			want, wantResults := finish(t, plan, byChance(seed))
			random, results := rand.New(rand.NewPCG(seed, 0)), map[Game]Result{}
			got := plan.Progress(results)
			for ; len(got.Pending) > 0; got = plan.Progress(results) {
				game := got.Pending[random.IntN(len(got.Pending))]
				results[game] = byChance(seed).result(game)
			}
			equal(t, format, got, want)
			equal(t, format+" games", results, wantResults)
		}
	}
}

func TestLotsFollowTheSeedAndAreFair(t *testing.T) {
	const players, seeds = 3, 600
	for _, format := range []Format{Swiss, DoubleElimination} {
		byes := make([]int, players)
		for seed := range uint64(seeds) {
			for _, m := range usualPlan(format, players, seed).Progress(nil).Meetings {
				if m.Players[1] == Bye {
					byes[m.Players[0]]++
				}
			}
		}
		for _, count := range byes {
			if count < 160 || count > 240 {
				t.Errorf("%s: first-round byes are %v, want about 200 each", format, byes)
			}
		}
	}
}

func TestValidateNamesTheCause(t *testing.T) {
	for cause, plan := range map[string]Plan{
		"not a format":            {Format: "knockout", Players: 4, Pairs: 1},
		"at least 2 engines":      {Format: RoundRobin, Players: 1, Pairs: 1},
		"pairs of games, not 0":   {Format: Gauntlet, Players: 4},
		"1 to 1000000 pairs":      {Format: Gauntlet, Players: 2, Pairs: 1e9},
		"only a Swiss":            {Format: RoundRobin, Players: 4, Pairs: 1, Rounds: 2},
		"only double elimination": {Format: Gauntlet, Players: 4, Pairs: 1, BestOf: 3},
		"not pairs":               {Format: DoubleElimination, Players: 4, Pairs: 1, BestOf: 3},
		"1 to 3 Swiss rounds":     {Format: Swiss, Players: 4, Pairs: 1, Rounds: 4},
		"not best of 2":           {Format: DoubleElimination, Players: 4, BestOf: 2},
	} {
		if err := plan.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: error %v, want %q", plan, err, cause)
		}
	}
}
