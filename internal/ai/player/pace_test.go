package player

import (
	"io"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

// timeTaken chooses a move on a fake clock that ticks whenever the pacer looks at it.
func timeTaken(t *testing.T, args string, game *cdc.Game, allowance protocol.Allowance) time.Duration {
	t.Helper()
	const tick = 50 * time.Millisecond
	player, now := newPlayer(t, io.Discard, "--weak-odds 0 --time 1h "+args), time.Time{}
	if player.options.Budget.Time == time.Hour {
		player.options.Budget = protocol.Budget{}
	}
	player.pacer.Now = func() time.Time { now = now.Add(tick); return now }
	player.Choose(game, allowance)
	return max(0, now.Sub(time.Time{})-tick)
}

func TestOnlyTheHomeworkAndTheUserCapAPlyOfALongClock(t *testing.T) {
	whole, homework := cdc.NewGame(deal.Covered(1, deal.Random(1), 8), cdc.HW2), cdc.NewGame(deal.Random(1), cdc.HW2)
	allowance := protocol.GameClock.Allowance(time.Hour, time.Hour, whole)
	for _, search := range []string{"--search negascout", "--search mcts"} {
		if got := timeTaken(t, search, whole, allowance); got < 2*protocol.MaxThinkingTime || got > time.Hour/10 {
			t.Errorf("%s: %v in the whole game", search, got)
		}
		if got := timeTaken(t, search, homework, allowance); got < protocol.MaxThinkingTime || got > 9700*time.Millisecond {
			t.Errorf("%s: %v in the homework", search, got)
		}
		if got := timeTaken(t, search+" --time 2s", whole, allowance); got < 2*time.Second || got > 2200*time.Millisecond {
			t.Errorf("%s: %v of the user's 2 s", search, got)
		}
		if got := timeTaken(t, search, cdc.NewGame(cdc.Initial(), cdc.HW2), allowance); got > 2*time.Second {
			t.Errorf("%s: %v for the first flip", search, got)
		}
	}
}

func TestBothSearchesStopWellBeforeTheMostWhenTheMoveIsPlain(t *testing.T) {
	game := covered(t, "---g/----/----/-Pk-/----/----/-Rn-/G--X r", "p")
	allowance := protocol.GameClock.Allowance(10*time.Minute, 10*time.Minute, game)
	share := (&protocol.Pacer{Now: time.Now, WholeGame: true}).Start(game, allowance, 0)
	for _, search := range []string{"--search negascout", "--search mcts"} {
		if got := timeTaken(t, search+" --tables off", game, allowance); got < share/4 || got > 2*share {
			t.Errorf("%s: %v, where a share is %v", search, got, share)
		}
	}
}

func TestAFaceUpStartThatArrivesAsFlipsIsPacedAsTheHomework(t *testing.T) {
	flipped, start := cdc.NewGame(cdc.Initial(), cdc.HW2), deal.Random(1)
	for square := range cdc.Square(cdc.NumSquares) {
		if err := flipped.Play(cdc.Ply{Move: cdc.NewMove(square, square), Revealed: start.At(square)}); err != nil {
			t.Fatal(err)
		}
	}
	allowance := protocol.GameClock.Allowance(time.Minute, time.Minute, flipped)
	got, want := timeTaken(t, "--search negascout", flipped, allowance), timeTaken(t, "--search negascout", cdc.NewGame(flipped.Position(), cdc.HW2), allowance)
	if got != want {
		t.Errorf("%v, and %v without the flips", got, want)
	}
}

func TestThePacerHasNoSayInClassicUnderPlayoutsOrOnAPlyClock(t *testing.T) {
	game := cdc.NewGame(deal.Covered(1, deal.Random(1), 8), cdc.HW2)
	ofGame := protocol.GameClock.Allowance(time.Second, time.Second, game)
	for args, allowance := range map[string]protocol.Allowance{
		"--preset classic": ofGame, "--pacing off": ofGame, "--playouts 100": ofGame, "": protocol.PlyClock.Allowance(time.Millisecond, 0, game),
	} {
		if got := timeTaken(t, args, game, allowance); got != 0 {
			t.Errorf("%q: the pacer counted %v", args, got)
		}
	}
}
