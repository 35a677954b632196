package cdc_test

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// slowLegal is the rules read literally, on letters and coordinates.
func slowLegal(setup cdc.Setup, from, to cdc.Square) bool {
	mover, victim := setup.Squares[from], setup.Squares[to]
	if from == to {
		return mover == cdc.FaceDown && slowAlive(setup)
	}
	if !mover.FaceUp() || mover.Color() != setup.Turn || victim == cdc.FaceDown || victim.Color() == setup.Turn {
		return false
	}
	between, inLine := slowBetween(setup, from, to)
	attacker, target := strings.ToUpper(mover.String()), strings.ToUpper(victim.String())
	switch {
	case !inLine:
		return false
	case victim == cdc.Empty:
		return between == ""
	case attacker == "C":
		return len(strings.ReplaceAll(between, "-", "")) == 1
	case between != "" || attacker+target == "KP":
		return false
	}
	return attacker+target == "PK" || strings.Index("KGMRNCP", attacker) <= strings.Index("KGMRNCP", target)
}

func slowBetween(setup cdc.Setup, from, to cdc.Square) (letters string, inLine bool) {
	sameFile, sameRank := from.File() == to.File(), from.Rank() == to.Rank()
	for s := min(from, to) + 1; s < max(from, to); s++ {
		if sameRank || s.File() == from.File() {
			letters += setup.Squares[s].String()
		}
	}
	return letters, sameFile || sameRank
}

func slowAlive(setup cdc.Setup) bool {
	for piece := range cdc.Piece(cdc.NumPieces) {
		if piece.Color() == setup.Turn && (setup.Hidden[piece] > 0 || slices.Contains(setup.Squares[:], piece)) {
			return true
		}
	}
	return setup.Turn == cdc.NoColor
}

func compareWithSlowRules(t *testing.T, p cdc.Position) []cdc.Move {
	t.Helper()
	setup := p.Setup()
	var want []cdc.Move
	for move := range cdc.Move(cdc.MoveSpace) {
		legal := slowLegal(setup, move.From(), move.To())
		if legal {
			want = append(want, move)
		}
		// Building every refusal's message is slow, so ask about a spread of them.
		if (legal || int(move)%7 == len(want)%7) && legal != (p.CheckMove(move) == nil) {
			t.Fatalf("%v: CheckMove(%v) = %v", p, move, p.CheckMove(move))
		}
	}
	got := p.AppendMoves(nil)
	slices.Sort(got)
	if !slices.Equal(got, want) || p.CanMove() != (len(want) > 0) {
		t.Fatalf("%v: got %v (CanMove %t), want %v", p, got, p.CanMove(), want)
	}
	if rebuilt, err := cdc.NewPosition(setup); err != nil || rebuilt != p {
		t.Fatalf("%v: the bitboards disagree with the squares (%v)", p, err)
	}
	return got
}

func TestBitboardsMatchThePlainRules(t *testing.T) {
	for seed := range uint64(40) {
		secret, random := deal.Random(seed), prng.Seeded(seed)
		game := cdc.NewGame([]cdc.Position{secret, cdc.Initial()}[seed%2], cdc.HW2)
		for {
			before := game.Position()
			moves := compareWithSlowRules(t, before)
			if game.Ending() != cdc.Unfinished {
				break
			}
			move := moves[random.IntN(len(moves))]
			want := before.Setup().Squares
			want[move.From()], want[move.To()] = cdc.Empty, want[move.From()]
			if move.IsFlip() {
				want[move.To()] = secret.At(move.To())
			}
			if err := game.Play(cdc.Ply{Move: move, Revealed: secret.At(move.To())}); err != nil {
				t.Fatal(err)
			}
			if game.Position().Setup().Squares != want {
				t.Fatalf("%v after %v became %v", before, move, game.Position())
			}
		}
	}
}

func TestASideWithNoPiecesLosesWhileOthersAreFaceDown(t *testing.T) {
	setup := position(t, "G------------------------------- b").Setup()
	setup.Squares[0], setup.Hidden[cdc.NewPiece(cdc.Red, cdc.Pawn)] = cdc.FaceDown, 1
	p, err := cdc.NewPosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	compareWithSlowRules(t, p)
	if game := cdc.NewGame(p, cdc.HW2); game.Ending() != cdc.NoMove || game.Winner() != cdc.Red {
		t.Errorf("ending %v, winner %v", game.Ending(), game.Winner())
	}
}
