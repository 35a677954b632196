package protocol

import (
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// The players put off every capture and flip for as long as the rules let them,
// and each ply overruns its allowance.
func TestTheClockOutlastsTheLongestGame(t *testing.T) {
	for whole, overrun := range map[time.Duration]time.Duration{900 * time.Second: hurriedPly, 4 * time.Second: 400 * time.Microsecond} {
		game, secret, random := cdc.NewGame(cdc.Initial(), cdc.Server2021), deal.Random(1), prng.Seeded(1)
		left, first := whole, GameClock.Allowance(whole, whole, game).Time
		for game.Ending() == cdc.Unfinished {
			if game.Len()%2 == 0 {
				left -= GameClock.Allowance(whole, left, game).Time + overrun
			}
			moves := game.Position().AppendMoves(nil)
			prng.Shuffle(random, moves)
			chosen := moves[0]
			for _, move := range moves {
				if isQuiet := game.Position().At(move.To()) == cdc.Empty; isQuiet == (game.Quiet() < 52) {
					chosen = move
				}
			}
			if err := game.Play(cdc.Ply{Move: chosen, Revealed: secret.At(chosen.To())}); err != nil {
				t.Fatal(err)
			}
		}
		if left <= 0 || game.Len() < 1000 || first < whole/60 {
			t.Errorf("%v: %v left after %d plies, of which the first had %v", whole, left, game.Len(), first)
		}
	}
}
