package playout

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

const longestPlayout = 31 * 60

func newSource(t testing.TB, name string, seed uint64) prng.Source {
	t.Helper()
	source, err := prng.New(name, seed)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func run(runner *Runner, game *cdc.Game, playouts, horizon int) []Result {
	results := make([]Result, playouts)
	for i := range results {
		results[i].Moves = make([]cdc.Move, 0, horizon)
	}
	start := NewStart(game)
	runner.Run(&start, results)
	return results
}

func gameFrom(t *testing.T, text string, plies ...string) *cdc.Game {
	t.Helper()
	position, err := cdc.ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	game := cdc.NewGame(position, cdc.Server2021)
	for _, text := range plies {
		ply, err := cdc.ParsePly(text)
		if err == nil {
			err = game.Play(ply)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// variedGames returns games cut at every stage, from full boards to endings.
func variedGames(t *testing.T) []*cdc.Game {
	t.Helper()
	var games []*cdc.Game
	for seed := range uint64(60) {
		game, random := cdc.NewGame(deal.Random(seed), cdc.Server2021), prng.Seeded(seed)
		for game.Len() < int(seed)*4 && game.Ending() == cdc.Unfinished {
			moves := game.Position().AppendMoves(nil)
			if err := game.Play(cdc.Ply{Move: moves[random.IntN(len(moves))]}); err != nil {
				t.Fatal(err)
			}
		}
		games = append(games, game)
	}
	return games
}

// replay checks a playout against the rules package and returns its ending.
func replay(t *testing.T, start *cdc.Game, result Result) cdc.Ending {
	t.Helper()
	game, side := start.Clone(), start.Position().Turn()
	for _, move := range result.Moves {
		if ending := game.Ending(); ending != cdc.Unfinished {
			t.Fatalf("from %v: played on past %v", start.Position(), ending)
		}
		if err := game.Play(cdc.Ply{Move: move}); err != nil {
			t.Fatalf("from %v: %v", game.Position(), err)
		}
	}
	final := game.Position()
	want := Result{
		Outcome: map[cdc.Color]Outcome{side: Win, side.Opponent(): Loss}[game.Winner()],
		Lead:    final.Material(side) - final.Material(side.Opponent()),
		Plies:   len(result.Moves), Moves: result.Moves,
	}
	if game.Ending() == cdc.Unfinished || result.Outcome != want.Outcome || result.Lead != want.Lead || result.Plies != want.Plies {
		t.Fatalf("from %v: got %+v, want %+v and an ending (%v)", start.Position(), result, want, game.Ending())
	}
	return game.Ending()
}

func TestPlayoutsFollowTheRules(t *testing.T) {
	runner, endings := NewRunner(newSource(t, prng.Default, 1)), map[cdc.Ending]int{}
	for _, game := range variedGames(t) {
		for _, result := range run(runner, game, 30, longestPlayout) {
			endings[replay(t, game, result)]++
		}
	}
	if endings[cdc.NoMove] == 0 || endings[cdc.QuietLimit] == 0 {
		t.Errorf("endings seen: %v", endings)
	}
}

// shuffles returns games that are two plies short of a draw, for each period
// that the repetition test keeps and several numbers of rounds.
func shuffles(t *testing.T) []*cdc.Game {
	t.Helper()
	red := []string{"a1", "a2", "a3", "a4", "a5"}
	black := []string{"d1", "d2", "d3", "d4", "d5"}
	var games []*cdc.Game
	for reach := 1; reach <= 4; reach++ {
		var round []string
		for i := range 2 * reach {
			from, to := i, i+1
			if i >= reach {
				from, to = 2*reach-i, 2*reach-i-1
			}
			round = append(round, red[from]+"-"+red[to], black[from]+"-"+black[to])
		}
		for _, name := range []string{"server2021", "server2021:36:2", "server2021:180:8"} {
			rules, _ := cdc.ParseRules(name)
			plies := slices.Repeat(round, rules.Repetitions())
			game := gameFrom(t, "----------------------------G--g r", plies[:len(plies)-2]...)
			game.SetRules(rules)
			games = append(games, game)
		}
	}
	return games
}

func TestRepetitionContinuesTheGamesHistory(t *testing.T) {
	for _, runner := range []*Runner{NewRunner(newSource(t, prng.Default, 1)), NewPortableRunner(newSource(t, prng.Default, 2))} {
		for _, game := range shuffles(t) {
			atOnce := 0
			for _, result := range run(runner, game, 200, longestPlayout) {
				if replay(t, game, result) == cdc.Repetition && result.Plies == 2 {
					atOnce++
				}
			}
			if atOnce == 0 {
				t.Errorf("no playout completed the repetition after %d plies", game.Len())
			}
		}
	}
}

func TestKernelsAgree(t *testing.T) {
	if !HasAVX2() {
		t.Skip("this processor has no AVX2")
	}
	games := append(variedGames(t), shuffles(t)...)
	games = append(games, gameFrom(t, "XXCXXXXXXXXXXgXXXXpXXXXXXPXXXcXX r"))
	for _, name := range prng.Names() {
		fast, portable := NewRunner(newSource(t, name, 7)), NewPortableRunner(newSource(t, name, 7))
		for i, game := range games {
			if diff := cmp.Diff(run(portable, game, 1+i%21, 12), run(fast, game, 1+i%21, 12)); diff != "" {
				t.Fatalf("%s from %v (-portable +AVX2):\n%s", name, game.Position(), diff)
			}
		}
	}
}

func TestFirstMoveFollowsTheBaselinesPolicy(t *testing.T) {
	const playouts = 6000
	runner := NewRunner(newSource(t, prng.Default, 3))
	for i, game := range variedGames(t) {
		if i%4 != 0 || game.Ending() != cdc.Unfinished {
			continue
		}
		var kernel, heads, tails [cdc.MoveSpace]float64
		moves, squares, random := game.Position().AppendMoves(nil), game.Position().Setup().Squares, prng.Seeded(uint64(i))
		for _, result := range run(runner, game, playouts, 1) {
			kernel[result.Moves[0]]++
			heads[RandomMove(moves, &squares, random, Heads)]++
			tails[RandomMove(moves, &squares, random, Tails)]++
		}
		for move, odds := range policy(game.Position()) {
			for name, count := range map[string]float64{"the kernel": kernel[move], "heads": heads[move], "tails": tails[move]} {
				if want := odds * playouts; math.Abs(count-want) > 4.5*math.Sqrt(want) {
					t.Errorf("%v: %s played %v %v times, want about %.0f", game.Position(), name, move, count, want)
				}
			}
		}
	}
}

func policy(position cdc.Position) map[cdc.Move]float64 {
	moves, odds := position.AppendMoves(nil), map[cdc.Move]float64{}
	var captures []cdc.Move
	for _, move := range moves {
		odds[move] = 0.5 / float64(len(moves))
		if position.At(move.To()) != cdc.Empty {
			captures = append(captures, move)
		}
	}
	if captures == nil {
		captures = moves
	}
	for _, move := range captures {
		odds[move] += 0.5 / float64(len(captures))
	}
	return odds
}

func TestFaceDownPiecesScreenAndCount(t *testing.T) {
	// Red's cannon can only jump the face-down piece, and black then has no face-up piece.
	game := gameFrom(t, "XXXXXXXXXXXXXXXXXXXXXXXXXXXXCXgX r")
	got := run(NewRunner(newSource(t, prng.Default, 1)), game, 1, 0)[0]
	if got.Outcome != Win || got.Plies != 1 || got.Lead != cdc.Guard.Value() {
		t.Errorf("got %+v", got)
	}
}

func TestValueDropsABonusOfTheWrongSign(t *testing.T) {
	for _, c := range []struct {
		outcome Outcome
		lead    int
		want    float64
	}{{Win, 1943, 1.3}, {Win, -500, 1}, {Loss, 500, -1}, {Loss, -1943, -1.3}, {Draw, -1943, -0.3}} {
		if got := Value(c.outcome, c.lead); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("Value(%d, %d) = %v, want %v", c.outcome, c.lead, got, c.want)
		}
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	game := cdc.NewGame(deal.Random(1), cdc.Server2021)
	for _, runner := range []*Runner{NewRunner(newSource(t, prng.Default, 1)), NewPortableRunner(newSource(t, prng.Default, 1))} {
		results := run(runner, game, 20, 16)
		allocations := testing.AllocsPerRun(5, func() {
			start := NewStart(game)
			runner.Run(&start, results)
		})
		if allocations != 0 {
			t.Errorf("%v allocations a batch", allocations)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	b.Run("move-by-move", func(b *testing.B) {
		random, moves := prng.Seeded(1), []cdc.Move{}
		for seed := uint64(0); b.Loop(); seed++ {
			for game := cdc.NewGame(deal.Random(seed%16), cdc.Server2021); game.Ending() == cdc.Unfinished; {
				squares := game.Position().Setup().Squares
				moves = game.Position().AppendMoves(moves[:0])
				if err := game.Play(cdc.Ply{Move: RandomMove(moves, &squares, random, Heads)}); err != nil {
					b.Fatal(err)
				}
			}
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "playouts/s")
	})
	for name, newRunner := range map[string]func(prng.Source) *Runner{"fastest": NewRunner, "portable": NewPortableRunner} {
		b.Run(name, func(b *testing.B) {
			runner, results := newRunner(newSource(b, prng.Default, 1)), make([]Result, 512)
			for seed := uint64(0); b.Loop(); seed++ {
				start := NewStart(cdc.NewGame(deal.Random(seed%16), cdc.Server2021))
				runner.Run(&start, results)
			}
			b.ReportMetric(float64(b.N*len(results))/b.Elapsed().Seconds(), "playouts/s")
		})
	}
}
