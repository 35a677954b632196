package player

import (
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

func TestTheFirstPlyDecidesTheSearch(t *testing.T) {
	faceUp, faceDown := cdc.NewGame(deal.Random(1), cdc.HW2), cdc.NewGame(deal.Covered(1, deal.Random(1), 1), cdc.HW2)
	var log strings.Builder
	player := newPlayer(t, &log, "")
	for _, c := range []struct {
		first, later *cdc.Game
		effort       string
	}{{faceDown, faceUp, " nodes "}, {faceUp, faceUp, " iterations "}} {
		log.Reset()
		player.NewGame()
		player.Choose(c.first, protocol.Allowance{})
		player.Choose(c.later, protocol.Allowance{})
		if strings.Count(log.String(), c.effort) != 2 {
			t.Errorf("want%sin both lines:\n%s", c.effort, &log)
		}
	}
}

var everySearch = []string{"--search negascout", "--search mcts", "--search mcts --cutoff off", "--preset classic --depth 2"}

func TestEverySearchPlaysWholeGames(t *testing.T) {
	for i, args := range everySearch {
		player, game, secret := newPlayer(t, io.Discard, args+" --playouts 200"), cdc.NewGame(cdc.Initial(), cdc.Server2021), deal.Random(uint64(i))
		for game.Ending() == cdc.Unfinished {
			move := player.Choose(game, protocol.Allowance{})
			if err := game.Play(cdc.Ply{Move: move, Revealed: secret.At(move.To())}); err != nil {
				t.Fatalf("%s: %v", args, err)
			}
		}
	}
}

// covered returns a game in which the hidden pieces lie under the X squares.
func covered(t *testing.T, board, hidden string) *cdc.Game {
	t.Helper()
	setup := gameFrom(t, strings.ReplaceAll(board, "X", "-"), cdc.HW2, "").Position().Setup()
	for i, letter := range strings.ReplaceAll(board, "/", "") {
		if letter == 'X' {
			setup.Squares[cdc.NewSquare(i%cdc.NumFiles, cdc.NumRanks-1-i/cdc.NumFiles)] = cdc.FaceDown
		}
	}
	for _, letter := range hidden {
		setup.Hidden[strings.IndexRune("KGMRNCPkgmrncp", letter)]++
	}
	position, err := cdc.NewPosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	return cdc.NewGame(position, cdc.HW2)
}

func TestBothSearchesSeeAWinThroughAFlip(t *testing.T) {
	// Black's only piece has no move once it is up. Left to flip it, black loses it, which adds bonus.
	game := covered(t, "XG--/G---/----/----/----/----/----/---R r", "m")
	var log strings.Builder
	if newPlayer(t, &log, "--search negascout --playouts 100000").Choose(game, protocol.Allowance{}); !regexp.MustCompile(`value \+0\.[5-9]\d* nodes \d{1,4} `).MatchString(log.String()) {
		t.Errorf("NegaScout did not stop at a win: %s", &log)
	}
	if best := analyze(t, newPlayer(t, io.Discard, ""), game).Candidates[0]; !best.Proven || best.Value < 0.5 || best.Move.IsFlip() {
		t.Errorf("MCTS chose %+v", best)
	}
}

func TestPlayoutsThroughAFlipCountForTheRightSide(t *testing.T) {
	// Red's only move shows a lone pawn, which black's pieces are sure to outweigh.
	game := covered(t, "kggm/mrrn/----/----/----/----/----/---X r", "P")
	for _, args := range everySearch[1:] {
		if mean := analyze(t, newPlayer(t, io.Discard, args), game).Candidates[0].Mean; mean > -0.3 || math.IsNaN(mean) {
			t.Errorf("%s: the flip is worth %.2f", args, mean)
		}
	}
}
