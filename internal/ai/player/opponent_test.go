package player

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

func TestItTellsTheBaselineFromAGoodPlayer(t *testing.T) {
	generator, err := prng.Lookup(prng.Default)
	if err != nil {
		t.Fatal(err)
	}
	options := engine.DefaultOptions()
	options.Budget.Playouts = 20_000
	for weak, opponent := range map[bool]protocol.Player{true: flatmc.New(generator, options), false: newPlayer(t, io.Discard, "--search negascout --playouts 20000")} {
		for seed := range uint64(2) {
			agent, game := newPlayer(t, io.Discard, "--playouts 10000"), cdc.NewGame(deal.Random(seed), cdc.HW2)
			for opponent.NewGame(); game.Len() < 24; {
				play(t, game, []protocol.Player{agent, opponent}[game.Len()%2].Choose(game, protocol.Allowance{}))
			}
			if agent.opponent.IsWeak() != weak {
				t.Errorf("deal %d: the odds are %.3f against %T", seed, agent.opponent.Odds, opponent)
			}
		}
	}
}

// From a bad start, good play would beat the agent, so without hope it takes any
// repetition. This game against the baseline offers one.
func TestBehindItTakesADrawOnlyFromAGoodPlayer(t *testing.T) {
	game := gameFrom(t, "mpkpGMpCgKPgmPRPPcnrCGNNrnpcMRpP r", cdc.HW2, `
		b6-a6 c7-c6 a3-a5 b4-b7 a7-b7 c8-c7 c5-c6 c7-b7 b5-b6 b7-c7 d3-d2 c7-d7 a5-a8 d4-d5 b1-c1 d6-c6 a8-a7 d7-d6
		c3-c4 d5-c5 a1-a2 c2-c3 b3-c3 d8-d7 a2-b2 d7-c7 b2-b3 c7-b7 b6-b7 b8-b7 a6-a5 c6-b6 a5-a6 b6-c6 a6-a5 d6-d5
		b3-b4 c6-b6 a5-a6 b6-b5 a6-a5 b5-b6 a5-a6 b6-b5 a6-a5`)
	for odds, wantsDraw := range map[string]bool{"0": true, "1000": false} {
		play(t, game, newPlayer(t, io.Discard, "--rules hw2 --playouts 30000 --weak-odds "+odds).Choose(game, protocol.Allowance{}))
		if (game.Ending() == cdc.Repetition) != wantsDraw {
			t.Errorf("at odds of %s it played %v", odds, game.Ply(game.Len()-1))
		}
		game.Undo()
	}
}

func TestLookingAtTheOpponentLeavesAWonEndingItsSearch(t *testing.T) {
	game := gameFrom(t, "GG--/----/----/----/----/----/----/---m b", cdc.HW2, "d1-d2")
	var log strings.Builder
	newPlayer(t, &log, "--playouts 600000 --weak-odds 100").Choose(game, protocol.Allowance{})
	if playouts, _ := strconv.Atoi(strings.Fields(log.String())[5]); playouts < 30 || playouts > workWhenWon {
		t.Error(&log)
	}
}

func TestItSavesItsTimeOnlyInAGameThatIsDecided(t *testing.T) {
	positions := func(board, args string) int {
		var log strings.Builder
		newPlayer(t, &log, "--playouts 150000 --tables off "+args).Choose(gameFrom(t, board, cdc.HW2, ""), protocol.Allowance{})
		return effortIn(log.String())
	}
	const won, open = "KGG-/MMR-/----/----/----/----/-n--/p--r r", "-g-p/M--r/-P-c/n-G-/--R-/p--N/-C-m/K--P b"
	if short, whole := positions(won, ""), positions(won, "--hope off"); short > whole/5 {
		t.Errorf("a won game took %d positions, and %d without hope", short, whole)
	}
	if whole, tenth := positions(open, ""), positions(open, "--playouts 15000"); whole < 3*tenth {
		t.Errorf("an open game took %d positions, and %d on a tenth of the budget", whole, tenth)
	}
}

func TestEachKindOfGameHasItsWeights(t *testing.T) {
	faceUp, faceDown := deal.Random(1), deal.Covered(1, deal.Random(1), 8)
	const homework, long = " --weights ../learned/files/weights.bin", " --weights ../eval/weights.bin"
	for _, c := range []struct {
		start        cdc.Position
		preset, same string
		other        string
	}{
		{faceUp, "--hope off", homework, long}, {faceUp, "--preset tournament", long, homework}, {faceDown, "", long, homework},
	} {
		if log := selfPlayFrom(t, c.start, c.preset, 2); log != selfPlayFrom(t, c.start, c.preset+c.same, 2) || log == selfPlayFrom(t, c.start, c.preset+c.other, 2) {
			t.Errorf("%q from %v does not play as with%s", c.preset, c.start, c.same)
		}
	}
}

func TestAnAnalysisExpectsGoodPlayUnlessItIsGivenOdds(t *testing.T) {
	for args, lost := range map[string]bool{"": true, "--weak-odds 100": false} {
		game := gameFrom(t, "-g-p/M--r/-P-c/n-G-/--R-/p--N/-C-m/K--P b", cdc.HW2, "")
		if value := analyze(t, newPlayer(t, io.Discard, args), game).Candidates[0].Value; value < -0.7 != lost {
			t.Errorf("%q: the value is %.2f", args, value)
		}
	}
}
