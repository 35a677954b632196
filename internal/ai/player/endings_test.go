package player

import (
	"io"
	"os"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
	"darkchess/internal/protocol"
)

func verdictOf(tables *endgame.Tables, position cdc.Position) endgame.Verdict {
	squares := position.Setup().Squares
	living := material.LivingIn(position)
	tables.Prepare(living, func() bool { return false })
	verdict, _ := tables.Probe(living, &squares, ^position.Bitboard(cdc.Empty), position.Turn())
	return verdict
}

// bestDefence takes any way out, a repetition included, and otherwise delays
// the next capture for as long as it can.
func bestDefence(t *testing.T, tables *endgame.Tables, game *cdc.Game, random *prng.Stream) (best cdc.Move) {
	t.Helper()
	const escape = 1000
	moves, bestDelay := game.Position().AppendMoves(nil), -1
	prng.Shuffle(random, moves)
	for _, move := range moves {
		play(t, game, move)
		delay := escape
		if game.Ending() == cdc.Unfinished {
			if reply := verdictOf(tables, game.Position()).Within(game.Rules().QuietLimit() - game.Quiet()); reply.Wins() {
				delay = 2*(game.Quiet()+reply.Distance()) + game.Occurrences()
			}
		}
		if game.Undo(); delay > bestDelay {
			best, bestDelay = move, delay
		}
	}
	return best
}

// With DARKCHESS_THOROUGH set, this plays 1,000 wins, from every class of four pieces.
func TestItWinsEveryTableWinAgainstBestDefence(t *testing.T) {
	wins, endings := 15, endgame.Catalogue(4)
	switch {
	case os.Getenv("DARKCHESS_THOROUGH") != "":
		wins = 1000
	case testing.Short():
		t.Skip("slow")
	default:
		prng.Shuffle(prng.Seeded(1), endings)
		endings = endings[:4]
	}
	// The agent starts with no tables, and solves them as it would in a game.
	tables, agent, longest := endgame.New("", nil), newPlayer(t, io.Discard, "--rules hw2 --playouts 300000"), 0
	for seed := uint64(0); wins > 0; seed++ {
		random := prng.Seeded(seed)
		start := deal.Scattered(seed, endings[random.IntN(len(endings))])
		if !start.CanMove() || !verdictOf(tables, start).Wins() {
			continue
		}
		wins, longest = wins-1, max(longest, verdictOf(tables, start).Distance())
		game := cdc.NewGame(start, cdc.HW2)
		for game.Ending() == cdc.Unfinished {
			if game.Len()%2 == 0 {
				play(t, game, agent.Choose(game, protocol.Allowance{}))
			} else {
				play(t, game, bestDefence(t, tables, game, random))
			}
		}
		if game.Winner() != start.Turn() {
			t.Errorf("%v ended in %v after %d plies", start, game.Ending(), game.Len())
		}
	}
	if t.Logf("the longest distance was %d plies", longest); longest < 10 {
		t.Error("the wins were all too easy")
	}
}

func TestItAnswersAtOnceWhenTheMoveIsForcedOrProven(t *testing.T) {
	const budget = "--playouts 1000000"
	for why, c := range map[string]struct {
		board string
		most  int
	}{
		"forced":        {"Np--/g---/----/----/----/----/--mm/r--g r", 100},
		"proven":        {"----/----/----/----/----/-G--/---P/m-PP r", 100_000},
		"in the tables": {"---m/----/----/----/----/----/----/GG-- r", workWhenWon},
	} {
		if result := analyze(t, newPlayer(t, io.Discard, budget), gameFrom(t, c.board, cdc.HW2, "")); result.Playouts > c.most {
			t.Errorf("%s: it took %d playouts", why, result.Playouts)
		}
	}
}
