package mgtp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func TestABoardArrivesAsFlipsInAnyOrder(t *testing.T) {
	for seed := range uint64(20) {
		want := deal.Random(seed).WithTurn(cdc.Color(seed % 2))
		var flips []string
		for square := range cdc.Square(cdc.NumSquares) {
			flips = append(flips, fmt.Sprint("11 flip ", square, " ", want.At(square)))
		}
		prng.Shuffle(prng.Seeded(seed), flips)
		player := accept(t, "7 reset_board", strings.Join(flips, "\n"), "12 genmove "+want.Turn().String())
		if got := player.game.Position(); got != want || player.newGames != 1 {
			t.Errorf("seed %d: got %v after %d new games, want %v", seed, got, player.newGames, want)
		}
	}
}

func TestAnyMoveFromAnOccupiedSquareIsAnEdit(t *testing.T) {
	// One face-down piece swallows all but two squares, and then any piece may turn up.
	var commands []string
	for square := range cdc.Square(cdc.NumSquares - 2) {
		commands = append(commands, fmt.Sprint("10 move ", square, " ", square+1))
	}
	commands = append(commands, "11 flip c8 P", "11 flip d8 k", "10 move c8 a1", "12 genmove red")
	game := accept(t, commands...).game
	if got, want := game.Position().String(), "---k------------------------P--- r"; got != want || game.Len() != 0 {
		t.Errorf("got %s after %d plies, want %s after none", got, game.Len(), want)
	}
}

func TestHistoryLastsWhilePliesAreLegalAndInTurn(t *testing.T) {
	red, black := []string{"10 move a8 b8", "10 move b8 a8"}, []string{"10 move d7 d6", "10 move d6 d7"}
	redFirst, blackFirst := []string{red[0], black[0], red[1], black[1]}, []string{black[0], red[0], black[1], red[1]}
	for name, test := range map[string]struct {
		commands           []string
		quiet, occurrences int
	}{
		"kept past a draw":       {append(slices.Concat(redFirst, redFirst, redFirst), "12 genmove red"), 12, 4},
		"kept from black's move": {append(blackFirst, "12 genmove black"), 4, 2},
		"genmove plays nothing":  {[]string{"12 genmove red", red[0], "12 genmove black"}, 1, 1},
		"restarted by an edit":   {append(redFirst, "10 move a8 a1", "12 genmove black"), 0, 1},
		"restarted out of turn":  {append(redFirst, "12 genmove black"), 0, 1},
	} {
		game := accept(t, append([]string{kings}, test.commands...)...).game
		if game.Quiet() != test.quiet || game.Occurrences() != test.occurrences || game.Rules() != cdc.Server2021 {
			t.Errorf("%s: got %d quiet plies and %d occurrences under %v", name, game.Quiet(), game.Occurrences(), game.Rules())
		}
	}
}

func TestInitBoardTakesTheReadingThatFits(t *testing.T) {
	guardAndPawns := [cdc.NumPieces]int{1: 1, 13: 2}
	for name, test := range map[string]struct {
		squares, counts string
		want            [cdc.NumPieces]int
	}{
		"living, king first":    {"KXXXk", "11000001000002", guardAndPawns},
		"living, pawn first":    {"KXXXk", "00000112000001", guardAndPawns},
		"face down, king first": {"KXXXk", "01000000000002", guardAndPawns},
		"face down, pawn first": {"KXXXk", "00000102000000", guardAndPawns},
		"king first if both":    {"RX", "01010000000000", [cdc.NumPieces]int{1: 1}},
	} {
		player := accept(t, initBoard(test.squares, test.counts), "12 genmove red")
		if got := player.game.Position().Setup().Hidden; got != test.want || player.newGames != 1 {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

// replayed returns the commands of a seeded game, up to some plies after its last flip.
func replayed(start cdc.Position, seed uint64, further int) (commands []string) {
	game, secret, random := cdc.NewGame(start, cdc.HW2), deal.Secret(seed, start), prng.Seeded(seed)
	for further > 0 || game.Position().Bitboard(cdc.FaceDown) != 0 {
		if game.Position().Bitboard(cdc.FaceDown) == 0 {
			further--
		}
		moves := game.Position().AppendMoves(nil)
		move := moves[random.IntN(len(moves))]
		if err := game.Play(cdc.Ply{Move: move, Revealed: secret[move.To()]}); err != nil {
			panic(err)
		}
		if move.IsFlip() {
			commands = append(commands, fmt.Sprint("11 flip ", move.To(), " ", secret[move.To()]))
		} else {
			commands = append(commands, fmt.Sprint("10 move ", move.From(), " ", move.To()))
		}
	}
	return append(commands, "12 genmove "+game.Position().Turn().String())
}

func flipsOf(position cdc.Position) (flips []string) {
	for square := range cdc.Square(cdc.NumSquares) {
		if position.At(square).FaceUp() {
			flips = append(flips, fmt.Sprint("11 flip ", square, " ", position.At(square)))
		}
	}
	return flips
}

func TestAResumedGameIsToldFromABoardThatIsSetUp(t *testing.T) {
	for seed := range uint64(12) {
		faceUp, further := deal.Random(seed).WithTurn(cdc.Color(seed%2)), int(seed%3)
		covered := deal.Covered(seed, faceUp, 6)
		// The pieces on a1 and d8 go, and the rest is flipped after that.
		flips := flipsOf(faceUp)
		edits := slices.Concat([]string{"10 move a1 b1", "10 move d8 c8"}, flips[1:cdc.NumSquares-1], []string{"12 genmove red"})
		for name, test := range map[string]struct {
			commands []string
			whole    bool
		}{
			"a whole game":          {replayed(cdc.Initial(), seed, further), true},
			"a partly covered one":  {append(flipsOf(covered), replayed(covered, seed, further)...), true},
			"32 flips":              {append(flips, replayed(faceUp, seed, further)...), false},
			"edits, and then flips": {edits, false},
		} {
			game := accept(t, test.commands...).game
			if game.Position().Bitboard(cdc.FaceDown) != 0 || game.PlayedFaceDown() != test.whole {
				t.Errorf("seed %d, %s: %v was played face down: %v", seed, name, game.Position(), game.PlayedFaceDown())
			}
		}
	}
}
