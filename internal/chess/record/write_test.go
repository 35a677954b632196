package record_test

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/record"
)

var courseRecord = `INITIAL
* 0:7pm Mar 5, 2024
* alpha vs beta
* ` + fullCounts + strings.Repeat("* X X X X\n", cdc.NumRanks) + `* first 1
* time 900
* 1. b2(g) b3(R)
* 2. b2-b3
* TimeOut alpha Wins 1.000000,0.000000
* Comment 0 0
0. 1709640420500
1. 1709640420600
2. 1709640422600
3. 1709640422630
`

var sameGame = cmp.Comparer(func(a, b *cdc.Game) bool {
	return a.Position() == b.Position() && slices.Equal(pliesOf(a), pliesOf(b))
})

func pliesOf(game *cdc.Game) []cdc.Ply {
	plies := make([]cdc.Ply, game.Len())
	for i := range plies {
		plies[i] = game.Ply(i)
	}
	return plies
}

func write(t *testing.T, r record.Record) string {
	t.Helper()
	var text strings.Builder
	if err := record.Write(&text, r); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestCourseLayoutIsReadAndWrittenExactly(t *testing.T) {
	got := mustRead(t, courseRecord)
	want := record.Record{
		Game:      got.Game,
		Players:   [2]string{"alpha", "beta"},
		Started:   time.Date(2024, time.March, 5, 12, 7, 0, 500e6, time.UTC),
		Result:    "TimeOut alpha Wins 1.000000,0.000000",
		Allowance: 900 * time.Second,
		Elapsed:   []time.Duration{100 * time.Millisecond, 2 * time.Second, 30 * time.Millisecond},
	}
	if diff := cmp.Diff(want, got, sameGame) + cmp.Diff(courseRecord, write(t, got)); diff != "" {
		t.Error(diff)
	}
}

func TestThe2016LayoutStampsEachPlyButNotTheStart(t *testing.T) {
	header, _, _ := strings.Cut(courseRecord, "0. 17")
	got := mustRead(t, strings.Replace(header, "time 900", "time 900000", 1)+"0. 700\n1. 1000\n2. 1050\n")
	elapsed := []time.Duration{0, 300 * time.Millisecond, 50 * time.Millisecond}
	if !slices.Equal(got.Elapsed, elapsed) || got.Allowance != 900*time.Second || got.Started.Format(time.DateTime) != "2024-03-05 12:07:00" {
		t.Errorf("got %+v", got)
	}
}

func randomPly(random *prng.Stream, position cdc.Position) cdc.Ply {
	moves := position.AppendMoves(nil)
	ply := cdc.Ply{Move: moves[random.IntN(len(moves))]}
	for position.Check(ply) != nil {
		ply.Revealed = cdc.Piece(random.IntN(cdc.NumPieces))
	}
	return ply
}

func TestRandomGamesSurviveARoundTrip(t *testing.T) {
	for seed := range uint64(100) {
		random := prng.Seeded(seed)
		start := []cdc.Position{cdc.Initial(), deal.Random(seed)}[seed%2]
		for skip := random.IntN(2) * random.IntN(80); skip > 0 && start.CanMove(); skip-- {
			start = start.After(randomPly(random, start))
		}
		want := record.Record{
			Game:       cdc.NewGame(start, cdc.HW2),
			NamesRules: seed%3 == 0,
			Players:    [2]string{"agent --c 0.5 #2", "王 小明"},
			Started:    time.UnixMilli(1_700_000_000_000 + int64(random.Uint32())).UTC(),
			Result:     []string{"", "one wins", "a1-a3 is illegal", "red to move # draw", "Result: 1"}[seed%5],
			Allowance:  []time.Duration{0, 100 * time.Millisecond, 9500 * time.Millisecond, 5 * time.Hour}[seed%4],
		}
		for left := random.IntN(150); left > 0 && want.Game.Ending() == cdc.Unfinished; left-- {
			if err := want.Game.Play(randomPly(random, want.Game.Position())); err != nil {
				t.Fatal(err)
			}
			want.Elapsed = append(want.Elapsed, time.Duration(random.IntN(9999))*time.Millisecond)
		}
		got := mustRead(t, write(t, want))
		if diff := cmp.Diff(want, got, sameGame); diff != "" || got.Game.PositionAt(0) != start {
			t.Fatalf("seed %d: start %v, want %v\n%s", seed, got.Game.PositionAt(0), start, diff)
		}
	}
}

func TestFreeTextStaysOnItsLine(t *testing.T) {
	r := mustRead(t, sample)
	r.Players, r.Result = [2]string{"a vs b\n* K K K K", ""}, "\x1b[2J\r* 1. b5-a5"
	got := mustRead(t, write(t, r))
	r.Players, r.Result = [2]string{"a vs. b * K K K K", "Player2"}, "[2J * 1. b5-a5"
	if diff := cmp.Diff(r, got, sameGame); diff != "" {
		t.Error(diff)
	}
}

func TestWriteReportsFailure(t *testing.T) {
	reader, writer := io.Pipe()
	full := errors.New("disk full")
	reader.CloseWithError(full)
	if err := record.Write(writer, mustRead(t, sample)); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(courseRecord)
	for _, files := range []map[string]string{sampleLayouts(), badFiles()} {
		for _, text := range files {
			f.Add(text[:min(len(text), 1000)])
		}
	}
	for i, l := range layouts() {
		position := randomPosition(uint64(i))
		f.Add(l.write(position, l.cells(position)))
	}
	located := regexp.MustCompile(`^in\.txt:[1-9]\d*: \PC+$`)
	f.Fuzz(func(t *testing.T, text string) {
		first, err := read(text)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Fatalf("%q is not one printable line with a file and a line number", err)
			}
			return
		}
		if diff := cmp.Diff(first.Game, mustRead(t, write(t, first)).Game, sameGame); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestADiagramReadsBackAsItsPosition(t *testing.T) {
	for seed := range uint64(50) {
		position := deal.Covered(seed, deal.Sparse(seed), int(seed%3*seed)).WithTurn(cdc.Color(seed % 2))
		if seed == 0 {
			position = cdc.Initial()
		}
		if read, err := record.Read("diagram", strings.NewReader(record.Diagram(position)), cdc.HW2); err != nil || read.Game.Position() != position {
			t.Errorf("%v:\n%s", err, record.Diagram(position))
		}
	}
}
