package gamestate

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func newState(t testing.TB) *State {
	t.Helper()
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return New(eval.New(weights), nil)
}

func play(t testing.TB, game *cdc.Game, move cdc.Move) {
	t.Helper()
	if err := game.Play(cdc.Ply{Move: move}); err != nil {
		t.Fatal(err)
	}
}

func playBoth(t *testing.T, g *State, game *cdc.Game, ply cdc.Ply) {
	t.Helper()
	if ply.Move.IsFlip() {
		g.Flip(ply.Move.To(), ply.Revealed)
	} else {
		g.Play(ply.Move)
	}
	if err := game.Play(ply); err != nil {
		t.Fatal(err)
	}
}

func checkForecasts(t *testing.T, followed, fresh *State) {
	t.Helper()
	var updated, refreshed eval.Forecast
	followed.Forecast(&updated)
	if fresh.Forecast(&refreshed); updated != refreshed {
		t.Fatalf("%v: forecast %v, want %v", fresh.Board().Squares, updated, refreshed)
	}
}

// checkPass expects the same board with the other side to move and no quiet plies, and then the state as it was.
func checkPass(t *testing.T, followed, fresh *State, game *cdc.Game) {
	t.Helper()
	before := followed.now.position
	followed.Pass()
	fresh.Begin(cdc.NewGame(game.Position().WithTurn(before.Turn.Opponent()), game.Rules()))
	if followed.now.position != fresh.now.position || followed.Repeats() {
		t.Fatalf("%v: a pass gives %+v, want %+v", game.Position(), followed.now.position, fresh.now.position)
	}
	if game.Len()%4 == 0 {
		checkForecasts(t, followed, fresh)
	}
	if followed.Undo(); followed.now.position != before {
		t.Fatalf("%v: a pass was not taken back", game.Position())
	}
}

func TestAMoveIsGuardedIfANeighbourOfItsTargetTakesTheMover(t *testing.T) {
	g := newState(t)
	for top, want := range map[string]bool{
		"Rng-/----": true, "Rn--/-r--": true, "Knp-/----": true, "Pkn-/----": true,
		"Rnp-/----": false, "RnG-/----": false, "Rn--/--g-": false, "Rnc-/----": false, "Kng-/----": false, "Rn--/g---": false,
	} {
		position, err := cdc.ParsePosition(strings.Replace(top, "/", "", 1) + strings.Repeat("-", 24) + " r")
		if err != nil {
			t.Fatal(err)
		}
		if g.Begin(cdc.NewGame(position, cdc.HW2)); g.IsGuarded(cdc.NewMove(28, 29)) != want {
			t.Errorf("%s: a8-b8 is guarded: want %v", top, want)
		}
	}
}

func TestAStateFollowsTheRules(t *testing.T) {
	followed, fresh := newState(t), newState(t)
	for seed := range uint64(90) {
		start := deal.Covered(seed, deal.Sparse(seed), int(seed%3*seed/4))
		secret, random := deal.Secret(seed, start), prng.Seeded(seed)
		game := cdc.NewGame(start, []cdc.Rules{cdc.HW2, cdc.Final2016, cdc.Olympiad, cdc.HW2}[seed%4])
		for followed.Begin(game); ; {
			want, got := game.Position().AppendMoves(nil), followed.AppendMoves(nil)
			slices.Sort(want)
			if slices.Sort(got); !slices.Equal(got, want) || followed.CanMove() != (len(want) > 0) {
				t.Fatalf("%v: moves %v, want %v", game.Position(), got, want)
			}
			if followed.AtQuietLimit() != (game.Quiet() == game.Rules().QuietLimit()) {
				t.Fatalf("%v: stalled is %v after %d quiet plies", game.Rules(), followed.AtQuietLimit(), game.Quiet())
			}
			if game.Ending() != cdc.Unfinished {
				break
			}
			if fresh.Begin(game); fresh.now.position != followed.now.position || followed.Repeats() != (game.Occurrences() > 1) {
				t.Fatalf("%v: the state has drifted", game.Position())
			}
			if random.IntN(3) == 0 { // so that some updates span several moves
				checkForecasts(t, followed, fresh)
			}
			checkPass(t, followed, fresh, game)
			move := want[random.IntN(len(want))]
			playBoth(t, followed, game, cdc.Ply{Move: move, Revealed: secret[move.To()]})
		}
	}
}

func TestAPositionFromBeforeTheRootMustComeAsOftenAsTheRulesSay(t *testing.T) {
	start, err := cdc.ParsePosition("K--k" + strings.Repeat("-", 28) + " r")
	if err != nil {
		t.Fatal(err)
	}
	g := newState(t)
	shuffle := []cdc.Move{cdc.NewMove(28, 24), cdc.NewMove(31, 27), cdc.NewMove(24, 28), cdc.NewMove(27, 31)}
	for times := cdc.MinRepetitions; times <= cdc.MaxRepetitions; times++ {
		rules, _ := cdc.HW2.WithRepetitions(times)
		game := cdc.NewGame(start, rules)
		for ply := range 4 * (times - 1) {
			g.Begin(game)
			g.Play(shuffle[ply%4])
			play(t, game, shuffle[ply%4])
			if g.Repeats() != (game.Occurrences() == times) {
				t.Errorf("%v, ply %d: repeats is %v at occurrence %d", rules, ply, g.Repeats(), game.Occurrences())
			}
		}
	}
}

func TestTheEvaluationSeesTheQuietPliesThatRemain(t *testing.T) {
	forecastWith := func(limit int) (forecast eval.Forecast) {
		rules, _ := cdc.HW2.WithQuietLimit(limit)
		g := newState(t)
		g.Begin(cdc.NewGame(deal.Sparse(1), rules))
		g.Forecast(&forecast)
		return forecast
	}
	if forecastWith(180) != forecastWith(60) || forecastWith(4) == forecastWith(60) {
		t.Error("a limit should matter once it is nearer than the 60 plies that the networks know")
	}
}
