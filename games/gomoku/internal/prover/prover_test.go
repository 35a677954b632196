package prover

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/internal/base/prng"
)

// quiet is won, but not by threats alone.
const quiet = "h8 d8 i9 h9"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func prove(ctx context.Context, t *testing.T, path, from string, workers int) Progress {
	t.Helper()
	store := must(Open(path))
	p := New(must(rules.Parse(from)).Played(), store)
	if err := p.Run(ctx, workers); err != nil || store.Close() != nil {
		t.Fatal("the run failed:", err)
	}
	return p.Progress()
}

func checked(t *testing.T, progress Progress) *proof.Proof {
	t.Helper()
	if !progress.Whole.Won() {
		t.Fatalf("%v is not proved", progress.Whole.Moves)
	}
	var file bytes.Buffer
	if err := progress.Proof().Write(&file); err != nil {
		t.Fatal(err)
	}
	p := must(proof.Read(bufio.NewReader(&file)))
	if err := p.Check(p.Claims[0]); err != nil {
		t.Fatalf("%v: %v", progress.Whole.Moves, err)
	}
	return p
}

func TestProofsPassTheCheckerWithAnyNumberOfWorkers(t *testing.T) {
	// The last two are symmetric.
	for i, from := range []string{quiet, "h8 c3 i9 g7", "h8 a1 i9 o15"} {
		checked(t, prove(t.Context(), t, filepath.Join(t.TempDir(), "work"), from, 1+2*i))
	}
}

func TestAGivenMoveIsTheOnlyOneTriedAndABadOneSpoilsNothing(t *testing.T) {
	// White's three must be answered, and black has a four and a three to make at k8.
	const before = "h8 g8 i8 b2 j8 c2 k9 d2 k10 a15"
	path := filepath.Join(t.TempDir(), "work")
	if whole := prove(t.Context(), t, path, before+" o1", 1).Whole; !whole.Hopeless() {
		t.Errorf("o1 loses, but leaves %v", whole.Left)
	}
	checked(t, prove(t.Context(), t, path, before, 1))
	for _, move := range []string{"g7", "j10"} {
		p := checked(t, prove(t.Context(), t, filepath.Join(t.TempDir(), "work"), "h8 a1 i9 o1 "+move, 2))
		if first, _ := p.Move(p.Claims[0].Attacker, p.Claims[0].Defender); p.Name(first) != move {
			t.Errorf("given %s, the proof plays %s", move, p.Name(first))
		}
	}
}

func TestAStoredWinServesItsImagesWithNoSearch(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work")
	prove(t.Context(), t, path, quiet, 1)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for s := range rules.Symmetry(rules.Symmetries) {
		var image string
		for _, move := range must(rules.Parse(quiet)).Played() {
			image += " " + s.Apply(move).String()
		}
		checked(t, prove(stopped, t, path, image, 1))
	}
}

func TestAWorkFileOfFormat1StillHoldsItsWin(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work")
	if err := os.WriteFile(path, must(os.ReadFile("../../../../internal/release/compat/testdata/0.2.0/gomoku.work")), 0o666); err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	checked(t, prove(stopped, t, path, quiet, 1))
}

func TestARunThatIsStoppedAgainAndAgainFinishes(t *testing.T) {
	var progress Progress
	path := filepath.Join(t.TempDir(), "work")
	for limit := time.Millisecond; !progress.Whole.Won() && limit < time.Minute; limit *= 2 {
		ctx, stop := context.WithTimeout(t.Context(), limit)
		progress = prove(ctx, t, path, "h8 c3 i9 g7", 2)
		stop()
	}
	checked(t, progress)
}

func TestALostPositionIsGivenUp(t *testing.T) {
	progress := prove(t.Context(), t, filepath.Join(t.TempDir(), "work"), "a1 g8 a15 h8 o1 i8 o15 g3 c2 h3 m14 i3", 2)
	if !progress.Whole.Hopeless() || progress.Proof() != nil {
		t.Errorf("got %+v", progress)
	}
}

func TestBlackWinsEveryGameByTheProof(t *testing.T) {
	p, random := checked(t, prove(t.Context(), t, filepath.Join(t.TempDir(), "work"), quiet, 1)), prng.Seeded(1)
	for game := range 200 {
		var (
			state  rules.State
			stones [2][]proof.Point
		)
		play := func(square rules.Square) {
			stones[state.Turn()] = append(stones[state.Turn()], plan.Point(square))
			state.Play(must(state.ParseMove(square.String())))
		}
		for _, move := range must(rules.Parse(quiet)).Played() {
			play(rules.Symmetry(game % rules.Symmetries).Apply(move))
		}
		for !state.Result().Over() {
			if state.Turn() == int(rules.White) {
				play(defence(&state, random))
			} else if move, known := p.Move(stones[0], stones[1]); known {
				play(plan.Square(move))
			} else {
				t.Fatal("the proof has no move after", &state)
			}
		}
		if state.Turn() != int(rules.White) {
			t.Fatal("black did not win", &state)
		}
	}
}

// defence is the most urgent of some random moves.
func defence(state *rules.State, random *prng.Stream) rules.Square {
	moves := state.AppendMoves(nil)
	prng.Shuffle(random, moves)
	best := moves[0]
	for _, move := range moves[:1+random.IntN(len(moves))] {
		if state.Promise(move) > state.Promise(best) {
			best = move
		}
	}
	return rules.Square(best)
}

func TestADamagedOrForeignWorkFileIsRefusedAndLeftAlone(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "work")
	prove(t.Context(), t, path, quiet, 1)
	whole := must(os.ReadFile(path))
	changed := func(change func(*bolt.Tx) error) []byte {
		if err := os.WriteFile(path, whole, 0o666); err != nil {
			t.Fatal(err)
		}
		if db := must(bolt.Open(path, 0, nil)); db.Update(change) != nil || db.Close() != nil {
			t.Fatal("cannot change the file")
		}
		return must(os.ReadFile(path))
	}
	headers := 2 * os.Getpagesize()
	for i, c := range []struct {
		want string
		data []byte
	}{
		{"no work file", []byte("a letter")},
		{"no work file", bytes.Repeat([]byte("a long letter"), 5000)},
		{"no work file", changed(func(tx *bolt.Tx) error { return tx.DeleteBucket(aboutBucket) })},
		{"format 2", changed(func(tx *bolt.Tx) error { return tx.Bucket(aboutBucket).Put(number(formatKey), number(2)) })},
		{"damaged", changed(func(tx *bolt.Tx) error { return tx.Bucket(stepsBucket).Put(number(1), make([]byte, 7)) })},
		{"damaged", changed(func(tx *bolt.Tx) error { return tx.Bucket(stepsBucket).Delete(number(5)) })},
		{"damaged", whole[:2*headers]},
		{"damaged", slices.Concat(whole[:headers], make([]byte, len(whole)-headers))},
	} {
		path := filepath.Join(folder, string(rune('a'+i)))
		if err := os.WriteFile(path, c.data, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(must(os.ReadFile(path)), c.data) {
			t.Errorf("case %d: got %v, want %q and the same file", i, err, c.want)
		}
	}
}
