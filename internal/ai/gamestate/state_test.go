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

// checkPass expects the same board with the other side to move and the quiet count of a flip, and then the state as it was.
func checkPass(t *testing.T, followed, fresh *State, game *cdc.Game) {
	t.Helper()
	before := followed.now.position
	followed.Pass()
	fresh.Begin(cdc.NewGame(game.Position().WithTurn(before.Turn.Opponent()), game.Rules()))
	if !game.Rules().FlipRestartsCount() {
		fresh.now.Quiet = before.Quiet
	}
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

// isSound is the rule in words: a capture may lose its piece only to gain one of about that worth.
func isSound(position cdc.Position, move cdc.Move) bool {
	worth, mover := [cdc.NumKinds]int{10, 9, 5, 3, 2, 5, 1}, position.At(move.From())
	if worth[mover.Kind()] <= worth[position.At(move.To()).Kind()]+1 {
		return true
	}
	after := position.After(cdc.Ply{Move: move})
	return !slices.ContainsFunc(after.AppendMoves(nil), func(reply cdc.Move) bool {
		return reply.To() == move.To() && after.At(reply.From()).Kind() != cdc.Cannon
	})
}

func TestSoundCapturesAreThoseThatNoNeighbourPunishes(t *testing.T) {
	g, left := newState(t), 0
	for seed := range uint64(400) {
		position, squares := deal.Covered(seed, []cdc.Position{deal.Random(seed), deal.Sparse(seed)}[seed%2], int(seed%3)), ^uint32(seed%5*0x01234567)
		g.Begin(cdc.NewGame(position, cdc.HW2))
		all := slices.DeleteFunc(g.AppendCaptures(nil), func(move cdc.Move) bool { return squares>>move.To()&1 == 0 })
		want := slices.DeleteFunc(slices.Sorted(slices.Values(all)), func(move cdc.Move) bool { return !isSound(position, move) })
		if got := slices.Sorted(slices.Values(g.AppendSoundCaptures(nil, squares))); !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", position, got, want)
		}
		left += len(all) - len(want)
	}
	if left == 0 {
		t.Error("no capture was unsound")
	}
}

func TestAStateFollowsTheRules(t *testing.T) {
	followed, fresh := newState(t), newState(t)
	for seed := range uint64(90) {
		start := deal.Covered(seed, deal.Sparse(seed), int(seed%3*seed/4))
		secret, random := deal.Secret(seed, start), prng.Seeded(seed)
		game := cdc.NewGame(start, []cdc.Rules{cdc.HW2, cdc.Final2016, cdc.Olympiad, cdc.HW2, cdc.NTU2025}[seed%5])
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

func TestPassesMakeNoRepetition(t *testing.T) {
	start, err := cdc.ParsePosition("K--k" + strings.Repeat("-", 28) + " r")
	if err != nil {
		t.Fatal(err)
	}
	game, g := cdc.NewGame(start, cdc.NTU2025), newState(t)
	play(t, game, cdc.NewMove(28, 24))
	play(t, game, cdc.NewMove(31, 27))
	g.Begin(game)
	g.Play(cdc.NewMove(24, 20))
	g.Pass()
	g.Play(cdc.NewMove(20, 24))
	if g.Pass(); g.Repeats() {
		t.Error("two flips were taken to have changed nothing")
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

// The cache's key must have all that the networks read, the stage of the quiet count included.
func TestACachedForecastIsNotTakenForAnotherQuietCount(t *testing.T) {
	position, err := cdc.ParsePosition("G--------------------------r---m r")
	if err != nil {
		t.Fatal(err)
	}
	g, game := newState(t), cdc.NewGame(position, cdc.Server2021)
	var early, late, fresh eval.Forecast
	g.Begin(game)
	g.Forecast(&early)
	for range 2 {
		for _, move := range []cdc.Move{cdc.NewMove(28, 29), cdc.NewMove(3, 2), cdc.NewMove(29, 28), cdc.NewMove(2, 3)} {
			play(t, game, move)
		}
	}
	other := newState(t)
	g.Begin(game)
	other.Begin(game)
	g.Forecast(&late)
	if other.Forecast(&fresh); late != fresh || late == early {
		t.Errorf("%v at first and %v eight plies later, where a new state has %v", early, late, fresh)
	}
}
