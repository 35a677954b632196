package endgame

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
)

func never() bool { return false }

func parse(t testing.TB, letters string) (living material.Set) {
	t.Helper()
	for _, letter := range letters {
		piece, err := cdc.ParsePiece(string(letter))
		if err != nil {
			t.Fatal(err)
		}
		living = living.With(piece)
	}
	return living
}

func probe(t testing.TB, tables *Tables, position cdc.Position) Verdict {
	t.Helper()
	if !position.CanMove() {
		return lossIn(0)
	}
	squares := position.Setup().Squares
	living := material.LivingIn(position)
	tables.Prepare(living, never)
	verdict, known := tables.Probe(living, &squares, ^position.Bitboard(cdc.Empty), position.Turn())
	if !known {
		t.Fatalf("no table for %v", position)
	}
	return verdict
}

func compareWithBruteForce(t *testing.T, endings []material.Set) {
	t.Helper()
	tables, brute := New("", nil), bruteForce{}
	decided := 0
	for _, living := range endings {
		for position, want := range brute.solve(t, living) {
			if got := probe(t, tables, position); got != want {
				t.Fatalf("%v: the table says %d, and brute force %d", position, got, want)
			}
			if want.Distance() > 1 {
				decided++
			}
		}
		if living.Len() > 2 {
			delete(brute, living)
		}
	}
	if decided == 0 {
		t.Error("no position was won by more than one move")
	}
}

// With DARKCHESS_THOROUGH set, this takes every material in place of one of each class.
func TestTablesOfThreePiecesAgreeWithBruteForce(t *testing.T) {
	var endings []material.Set
	for five := range slices.Chunk(Catalogue(3), 5) {
		endings = append(endings, five[0])
	}
	switch {
	case os.Getenv("DARKCHESS_THOROUGH") != "":
		endings = slices.Concat(Endings(^material.Set(0), 2), Endings(^material.Set(0), 3))
	case testing.Short():
		endings = []material.Set{parse(t, "Cgp")}
	}
	compareWithBruteForce(t, endings)
}

func TestTablesOfFourPiecesAgreeWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	endings := []material.Set{parse(t, "GGmm")}
	if os.Getenv("DARKCHESS_THOROUGH") != "" {
		endings = append(endings, parse(t, "KPgp"), parse(t, "Gmcp"), parse(t, "CCMk"), parse(t, "PPkc"))
	}
	compareWithBruteForce(t, endings)
}

// A table is right if every verdict follows from those one move on.
func TestSampledVerdictsFollowFromTheirMoves(t *testing.T) {
	endings := []string{"KPgp", "Gmcp", "CCMk", "GMgr", "Nkrr"}
	// The test of the olympiad's tables samples an ending of five pieces in any case.
	if os.Getenv("DARKCHESS_THOROUGH") != "" {
		endings = append(endings, "GCPkp")
	}
	tables := New("", nil)
	for _, letters := range endings {
		for seed := range uint64(3000) {
			position := deal.Scattered(seed, parse(t, letters))
			checkAgainstMoves(t, tables, position)
		}
	}
}

func checkAgainstMoves(t *testing.T, tables *Tables, position cdc.Position) {
	t.Helper()
	nodes, node := []bruteNode{}, bruteNode{}
	for _, move := range position.AppendMoves(nil) {
		reply := probe(t, tables, position.After(cdc.Ply{Move: move}))
		if position.At(move.To()) != cdc.Empty {
			node.captures = append(node.captures, reply)
		} else {
			node.steps, nodes = append(node.steps, int32(len(nodes))), append(nodes, bruteNode{verdict: reply})
		}
	}
	for left := 1; left <= tables.longest && node.verdict == 0; left++ {
		node.verdict = node.judge(nodes, left)
	}
	if got := probe(t, tables, position); position.CanMove() && got != node.verdict {
		t.Fatalf("%v: the table says %d, and its moves %d", position, got, node.verdict)
	}
}

func TestTheOlympiadsTablesHoldDistancesBeyondAByte(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	tables, living, beyond := New("", nil), parse(t, "KPPcp"), 0
	tables.Follow(cdc.Olympiad)
	for seed := range uint64(30_000) {
		position := deal.Scattered(seed, living)
		if checkAgainstMoves(t, tables, position); probe(t, tables, position).Distance() > math.MaxInt8 {
			beyond++
		}
	}
	if t.Logf("%d such distances", beyond); beyond == 0 {
		t.Error("the sample has none")
	}
}

func TestUnderALongerLimitOnlyTheFilesThatHoldAreRead(t *testing.T) {
	// The longest win of GPk is short, and that of KGmp takes 70 plies.
	folder, short, long := t.TempDir(), parse(t, "GPk"), parse(t, "KGmp")
	warn := func(err error) { t.Error(err) }
	if err := Build(t.Context(), folder, []material.Set{short, long}, warn, func() {}); err != nil {
		t.Fatal(err)
	}
	solved, loaded := New("", nil), New(folder, warn)
	for _, tables := range []*Tables{solved, loaded} {
		tables.Prepare(long, never) // under the homework's limit, which must not last
		tables.Follow(cdc.Olympiad)
		tables.Prepare(short, never)
		tables.Prepare(long, never)
	}
	if table := loaded.view(long).table; !table.reaches(70) || !slices.Equal(table.cells, solved.view(long).table.cells) {
		t.Error("the long wins are missing")
	}
	if !loaded.IsOnDisk(short) || loaded.IsOnDisk(long) {
		t.Error("the short ending's file should be in use, and no other")
	}
	if larger := parse(t, "KGGmp"); !loaded.begin(loaded.view(larger), larger, never) || !loaded.outgrown[cast(larger).class] {
		t.Error("a file that rests on the long ending should not be read")
	}
}

func TestAWinNeedsItsCaptureWithinTheQuietLimit(t *testing.T) {
	if winIn(5).Within(5) != winIn(5) || winIn(5).Within(4) != 0 || lossIn(4).Within(4) != lossIn(4) || lossIn(4).Within(3) != 0 {
		t.Error("the last quiet ply draws, but a capture in its place does not")
	}
}

func TestMaterialsThatPlayAlikeShareAClass(t *testing.T) {
	class := func(letters string) class { return cast(parse(t, letters)).class }
	if class("KGm") != class("MRn") || class("KGm") != class("Rgg") || class("KGm") == class("KGp") {
		t.Error("a class should depend on who takes whom, and on nothing else")
	}
}

func TestSolvingCanBeSpreadOverManyCalls(t *testing.T) {
	living, calls := parse(t, "GMk"), 0
	whole, spread := New("", nil), New("", nil)
	whole.Prepare(living, never)
	for asked := 0; !spread.Prepare(living, func() bool { asked++; return asked%3 == 0 }); {
		calls++
	}
	if calls < 2 || !slices.Equal(whole.view(living).table.cells, spread.view(living).table.cells) {
		t.Errorf("after %d interruptions the tables differ, or there were too few", calls)
	}
}

func TestFilesAreReadAndDamagedOnesIgnored(t *testing.T) {
	living, solved := parse(t, "GPk"), New("", nil)
	solved.Prepare(living, never)
	c := cast(living).class
	other, err := encode(cast(parse(t, "GGk")).class, solved.view(living).table)
	if err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func([]byte) []byte{
		"":            func(data []byte) []byte { return data },
		"empty":       func([]byte) []byte { return nil },
		"cut short":   func(data []byte) []byte { return data[:len(data)-3] },
		"a wrong bit": func(data []byte) []byte { data[len(data)/2] ^= 4; return data },
		"a wrong sum": func(data []byte) []byte { data[len(data)-6] ^= 1; return data },
		"renamed":     func([]byte) []byte { return other },
	} {
		folder := filepath.Join(t.TempDir(), "tables")
		var warnings []string
		warn := func(err error) { warnings = append(warnings, err.Error()) }
		build := func() {
			if err := Build(context.Background(), folder, []material.Set{living}, warn, func() {}); err != nil {
				t.Fatal(err)
			}
		}
		build()
		data, err := os.ReadFile(filePath(folder, c))
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filePath(folder, c), spoil(slices.Clone(data)), 0o600); err != nil {
			t.Fatal(err)
		}
		tables := New(folder, warn)
		if tables.Prepare(living, never); !slices.Equal(tables.view(living).table.cells, solved.view(living).table.cells) {
			t.Errorf("%q: the table is wrong", name)
		}
		if warned := len(warnings) == 1 && strings.Contains(warnings[0], c.name()); warned != (name != "") {
			t.Errorf("%q: warnings %q", name, warnings)
		}
		build()
		if mended, err := os.ReadFile(filePath(folder, c)); err != nil || !slices.Equal(mended, data) {
			t.Errorf("%q: building again did not mend the file: %v", name, err)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, letters := range []string{"GPk", "GMgr", "GCPkp"} {
		b.Run(letters, func(b *testing.B) {
			tables, living := New("", nil), parse(b, letters)
			tables.Prepare(living, never)
			for b.Loop() {
				tables.forget(cast(living).class)
				tables.Prepare(living, never)
			}
		})
	}
}

func TestATableOfALaterFormatIsNotReplaced(t *testing.T) {
	folder, living := t.TempDir(), parse(t, "Gr")
	var later bytes.Buffer
	packer := gzip.NewWriter(&later)
	_, err := packer.Write([]byte(magic + "2 and whatever that format holds"))
	path := filePath(folder, cast(living).class)
	if err := errors.Join(err, packer.Close(), os.WriteFile(path, later.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	err = Build(t.Context(), folder, []material.Set{living}, func(err error) { t.Error(err) }, func() {})
	if kept, _ := os.ReadFile(path); !errors.Is(err, errLaterFormat) || !bytes.Equal(kept, later.Bytes()) {
		t.Errorf("got %v, and a file of %d bytes", err, len(kept))
	}
}
