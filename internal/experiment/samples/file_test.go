package samples

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func randomGame(t *testing.T, seed uint64) Game {
	t.Helper()
	secret, random := deal.Random(seed), prng.Seeded(seed)
	stored := Game{Start: deal.Covered(seed, secret, int(seed%2*20)), Result: Value{{Win: 1, Lead: 1}}, Adjudicated: seed%3 == 0}
	game := cdc.NewGame(stored.Start, cdc.HW2)
	for game.Ending() == cdc.Unfinished {
		moves := game.Position().AppendMoves(nil)
		ply := cdc.Ply{Move: moves[random.IntN(len(moves))]}
		if ply.Move.IsFlip() {
			ply.Revealed = secret.At(ply.Move.To())
		}
		if err := game.Play(ply); err != nil {
			t.Fatal(err)
		}
		stored.Plies = append(stored.Plies, Ply{Ply: ply, Best: moves[0], Value: Value{{Win: 0.2}, {Lead: 0.4}}})
	}
	return stored
}

func TestGamesSurviveTheirFileAndGiveTheBoardsOfTheRules(t *testing.T) {
	for seed := range uint64(20) {
		stored := randomGame(t, seed)
		read, err := Decode(Encode([]Game{stored, stored}))
		if err != nil || !reflect.DeepEqual(read, []Game{stored, stored}) {
			t.Fatalf("seed %d came back changed: %v", seed, err)
		}
		game := cdc.NewGame(stored.Start, cdc.HW2)
		for i, board := range read[1].Boards() {
			want := eval.NewBoard(game.Position())
			if want.Quiet = int16(game.Quiet()); board != want {
				t.Fatalf("seed %d, ply %d: %+v, want %+v", seed, i, board, want)
			}
			if err := game.Play(stored.Plies[i].Ply); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestABadFileIsNamedWithItsFault(t *testing.T) {
	game := randomGame(t, 1)
	good := Encode([]Game{game})
	flipped := slices.Clone(good)
	flipped[200] ^= 1
	short := slices.Clone(good[:len(good)-crc32.Size-1])
	game.Plies[3].Best = cdc.NewMove(0, 31)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a sample file"},
		{[]byte("a,b\n1,2\n"), "not a sample file"},
		{good[:len(good)/2], "cut short"},
		{flipped, "checksum"},
		{order.AppendUint32(short, crc32.ChecksumIEEE(short)), "game 1: unexpected EOF"},
		{Encode([]Game{game}), "game 1: ply 4"},
	} {
		path := filepath.Join(t.TempDir(), "x.samples")
		if err := os.WriteFile(path, c.data, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
