package postmortem

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func newExaminer(t *testing.T) *Examiner {
	t.Helper()
	examiner, err := NewExaminer()
	if err != nil {
		t.Fatal(err)
	}
	return examiner
}

func gameFrom(t *testing.T, board, plies string) *cdc.Game {
	t.Helper()
	start, err := cdc.ParsePosition(strings.ReplaceAll(board, "/", ""))
	if err != nil {
		t.Fatal(err)
	}
	game := cdc.NewGame(start, cdc.HW2)
	for text := range strings.FieldsSeq(plies) {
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

// giveaway returns a step that puts a king or a guard where it can be taken with no recapture.
// It asks only the rules.
func giveaway(position cdc.Position) (cdc.Move, bool) {
	for _, move := range position.AppendMoves(nil) {
		if position.At(move.From()).Kind() > cdc.Guard || position.At(move.To()) != cdc.Empty {
			continue
		}
		onto := func(m cdc.Move) bool { return m.To() == move.To() }
		after := position.After(cdc.Ply{Move: move})
		for _, reply := range after.AppendMoves(nil) {
			if onto(reply) && !slices.ContainsFunc(after.After(cdc.Ply{Move: reply}).AppendMoves(nil), onto) {
				return move, true
			}
		}
	}
	return 0, false
}

// playWithBlunder plays a whole game, in which side gives a piece away at its first chance after
// a random ply, while the game is in doubt. It returns that ply, or zero if there was no chance.
func playWithBlunder(ctx context.Context, player *Examiner, seed uint64, side cdc.Color) (game *cdc.Game, planted int) {
	const nodes, lastChance = 2000, 60
	earliest := prng.Seeded(seed).IntN(30)
	player.search.Clear()
	for game = cdc.NewGame(deal.Random(seed), cdc.HW2); game.Ending() == cdc.Unfinished && (planted > 0 || game.Len() < lastChance); {
		mover := game.Position().Turn()
		choice := player.bestMove(ctx, game, mover, nodes)
		inDoubt := max(choice.Forecast[cdc.Red].Win, choice.Forecast[cdc.Black].Win) < 0.8
		if move, found := giveaway(game.Position()); found && planted == 0 && mover == side && game.Len() >= earliest && inDoubt && move != choice.Move {
			choice.Move, planted = move, game.Len()+1
		}
		_ = game.Play(cdc.Ply{Move: choice.Move})
	}
	return game, planted
}

func TestAPlantedBlunderIsNamedFirst(t *testing.T) {
	games, wanted := 10, 9
	if os.Getenv("DARKCHESS_THOROUGH") != "" {
		games, wanted = 50, 45
	}
	examiner, player := newExaminer(t), newExaminer(t)
	played, named := 0, 0
	for seed := uint64(1); played < games; seed++ {
		side := cdc.Color(seed % 2)
		game, planted := playWithBlunder(t.Context(), player, seed, side)
		if planted == 0 {
			continue
		}
		played++
		mistakes, err := examiner.Mistakes(t.Context(), game, side)
		if err == nil && len(mistakes) > 0 && mistakes[0].Ply == planted {
			named++
		} else {
			t.Logf("seed %d: planted at ply %d, but found %.2v, %v", seed, planted, mistakes[:min(3, len(mistakes))], err)
		}
	}
	if t.Logf("named first in %d of %d games", named, games); named < wanted {
		t.Fail()
	}
}

func TestAMistakeHasItsPlyItsCauseAndABetterMove(t *testing.T) {
	for _, c := range []struct {
		board, plies string
		ply          int
		better       string // or empty, if several are as good
		cause        Cause
	}{
		{"---p/----/----/----/----/----/-g--/G--M r", "a1-a2 b2-a2", 1, "", HungPiece},
		{"---p/----/----/----/----/----/g---/G--M r", "d1-d2 a2-a1", 1, "a1-a2", MissedCapture},
		{"---p/----/----/----/----/----/g---/Gp-M r", "a1-b1 a2-a3", 1, "a1-a2", WrongCapture},
		{"----/-m--/----/----/----/----/----/G--G r", "a1-a2 b7-b6 a2-a1 b6-b7 a1-a2 b7-b6 a2-a1 b6-b7", 7, "", AllowedDraw},
		{"XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/gXXX/GXXX r", "d8(P)", 1, "a1-a2", WrongFlip},
	} {
		mistakes, err := newExaminer(t).Mistakes(t.Context(), gameFrom(t, c.board, c.plies), cdc.Red)
		if err != nil || len(mistakes) == 0 {
			t.Errorf("%s: no mistake: %v", c.board, err)
		} else if m := mistakes[0]; m.Ply != c.ply || m.Cause != c.cause || c.better != "" && m.Better.String() != c.better || m.Cost.Total < 0.1 {
			t.Errorf("%s: got %+v", c.board, m)
		}
	}
}

func TestAPieceLostInAWonGameCostsBonus(t *testing.T) {
	game := gameFrom(t, "----/----/----/Kp--/----/-RR-/MM--/GG-- r", "c3-c4 b5-a5")
	mistakes, _ := newExaminer(t).Mistakes(t.Context(), game, cdc.Red)
	if len(mistakes) == 0 || mistakes[0].Ply != 1 || mistakes[0].Cost.Bonus < 0.8*mistakes[0].Cost.Total {
		t.Errorf("got %+v", mistakes)
	}
}

func TestTheFirstFlipBelongsToTheColourThatItShows(t *testing.T) {
	game := gameFrom(t, "XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX ?", "a1(g) a2(G) d8(p)")
	black, _ := newExaminer(t).Mistakes(t.Context(), game, cdc.Black)
	if len(black) == 0 || black[0].Ply != 3 || black[0].Better.String() != "a1-a2" {
		t.Errorf("got %+v", black)
	}
	mirrored := gameFrom(t, game.PositionAt(0).String(), "a1(G)")
	asBlack, _ := newExaminer(t).Review(t.Context(), Case{Game: game, Side: cdc.Black})
	asRed, _ := newExaminer(t).Review(t.Context(), Case{Game: mirrored, Side: cdc.Red})
	if asBlack.Start != asRed.Start {
		t.Errorf("the first flip is worth %v to black, and %v to red", asBlack.Start, asRed.Start)
	}
}

func TestAnExaminationEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := gameFrom(t, "---p/----/----/----/----/----/-g--/G--M r", "a1-a2")
	_, err := ReviewAll(ctx, math.MaxInt32/4, func(visit func(Case) error) error { return visit(Case{Game: game}) })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
