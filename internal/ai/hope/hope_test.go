package hope_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/learned"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var generator = must(prng.Lookup(prng.Default))

func TestMoreWorkPredictsTheBaselineBetter(t *testing.T) {
	const deals = 40
	options := engine.DefaultOptions()
	options.Budget.Playouts = 30_000
	var (
		baseline  = flatmc.New(generator, options)
		predictor = hope.NewPredictor(&must(learned.Hope()).Playouts)
		runner    = playout.NewRunner(generator.New(7))
		works     = []int{0, 8000}
		surprises = make([]float64, len(works))
	)
	for seed := range uint64(deals) {
		game := cdc.NewGame(deal.Random(seed), cdc.HW2)
		board, moves := eval.NewBoard(game.Position()), game.Position().AppendMoves(nil)
		played, chances := slices.Index(moves, baseline.Choose(game, protocol.Allowance{})), make([]float64, len(moves))
		for i, work := range works {
			spent, total := predictor.Sharpen(chances, &board, moves, runner, work, nil), 0.0
			for _, chance := range chances {
				total += chance
			}
			if math.Abs(total-1) > 1e-6 || spent > work+len(moves) {
				t.Fatalf("deal %d, work %d: it spent %d, and the chances add up to %v", seed, work, spent, total)
			}
			if late := predictor.Sharpen(make([]float64, len(moves)), &board, moves, runner, 1_000_000, func() bool { return true }); late > 2000 {
				t.Fatalf("deal %d: with no time left it spent %d", seed, late)
			}
			surprises[i] -= math.Log(max(chances[played], 1e-3)) / deals
		}
	}
	// A guess among a full board's moves has a surprise of nearly 3.
	if surprises[0] > 1.3 || surprises[1] > surprises[0]-0.1 {
		t.Errorf("the mean surprises are %.2f", surprises)
	}
}

func TestChoicesFollowTheRuleOfRealPlayouts(t *testing.T) {
	const playouts = 20_000
	board, results := eval.NewBoard(deal.Random(3)), make([]playout.Result, playouts)
	for i := range results {
		results[i].Moves = make([]cdc.Move, 0, 1)
	}
	board.Play(cdc.Ply{Move: deal.Random(3).AppendMoves(nil)[0]})
	board.Turn = board.Turn.Opponent() // so that there are steps beside the captures
	hope.Mean(playout.NewRunner(generator.New(1)), &board, results)
	shares := map[cdc.Move]float64{}
	for _, result := range results {
		shares[result.Moves[0]] += 1.0 / playouts
	}
	var choices hope.Choices
	if choices.List(&board); choices.Len != len(shares) || choices.Chances[0] == choices.Chances[choices.Len-1] {
		t.Fatalf("playouts make %d moves, and the chances are %.3f", len(shares), choices.Chances[:choices.Len])
	}
	for i, move := range choices.Moves[:choices.Len] {
		if math.Abs(shares[move]-choices.Chances[i]) > 0.008 {
			t.Errorf("%v has a share of %.3f, and a chance of %.3f", move, shares[move], choices.Chances[i])
		}
	}
}

func TestSkillMultipliesTheOddsOfWinning(t *testing.T) {
	forecast := eval.Forecast{{Win: 0.25}, {Win: 0.5}}
	if hope.Skill(3).Correct(&forecast, nil, cdc.Black); forecast[cdc.Black].Win != 0.75 || forecast[cdc.Red].Win != 0.125 {
		t.Errorf("got %+v", forecast)
	}
}

func TestAFileIsReadBackOrRefusedWithItsCause(t *testing.T) {
	model, path := must(learned.Hope()), filepath.Join(t.TempDir(), "hope")
	data, row := string(model.Encode()), "[1,2,3,4,5,6,7,8,9,10]"
	for text, cause := range map[string]string{
		data:                               "",
		data[:4000]:                        "length or checksum",
		string(new(eval.Weights).Encode()): "does not begin with",
		`{"hope_version":1,"hea`:           "unexpected end",
		`{"hope_version":3,"heads":[]}`:    "not version 3",
		`{"hope_version":1,"heads":[` + strings.Repeat(row+",", 3) + `[1]]}`: "head 4 has 1",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		read, _, err := hope.Load(path)
		if cause == "" && (err != nil || *read != *model) || cause != "" && (err == nil || !strings.Contains(err.Error(), cause)) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}
