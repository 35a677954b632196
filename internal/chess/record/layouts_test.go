package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// A layout is one way to write a board. In its patterns, @ is a row's label and % the columns' labels.
type layout struct {
	above, before, between, after, below string
	// rows and columns are the labels, in the order written.
	rows, columns string
	// empty stands for an empty square, and join parts the rows.
	empty, join string
}

const ranksDown, ranksUp = "87654321", "12345678"

func layouts() (all []layout) {
	type orientation struct{ rows, columns string }
	upright := orientation{ranksDown, "abcd"}
	add := func(l layout, empties []string, orientations ...orientation) {
		for _, l.empty = range empties {
			for _, o := range orientations {
				l.rows, l.columns = o.rows, o.columns
				all = append(all, l)
			}
		}
	}
	marked, either := []string{"-", "."}, []string{"-", ""}
	anyWay := []orientation{upright, {ranksUp, "dcba"}, {ranksUp, "abcd"}, {ranksDown, "dcba"}}
	for _, o := range anyWay {
		anyWay = append(anyWay, orientation{o.columns, o.rows})
	}
	for _, l := range []layout{
		{}, {between: " "}, {above: "An ending\n\n", between: " "}, {above: "Demo\n----\n"}, {above: "An ending\n----\n", between: " "},
		{above: "INITIAL\n* A vs B\n", before: "* ", between: " "}, {before: "[", between: ", ", after: "],"},
		{join: "/"}, {join: " "}, {between: " ", join: " / "},
	} {
		add(l, marked, upright)
	}
	for _, l := range []layout{
		{above: "  %\n", before: "@ ", between: " "}, {between: " ", after: " @", below: "%\n"}, {above: "%\n", before: "@"},
		{above: "Demo\n----\n  %\n", before: "@: ", between: " ", after: " @", below: "  %\n"},
	} {
		add(l, marked, anyWay...)
	}
	for _, d := range []string{",", ";", "\t"} {
		add(layout{between: d}, either, upright)
		add(layout{above: "Title" + d + d + d + "\n", between: d}, either, upright)
		add(layout{above: d + "%\n", before: "@" + d, between: d}, either, anyWay...)
		margin := strings.Repeat(d, 7) + "\n"
		add(layout{above: margin + d + d + "%\n", before: d + "@" + d, between: d, after: d + d, below: margin}, either, anyWay...)
	}
	add(layout{before: `"`, between: `","`, after: `"`}, either, upright)
	add(layout{above: "| | % |\n|---|---|---|\n", before: "| @ | ", between: " | ", after: " |"}, either, anyWay...)
	return all
}

// cells returns a position's rows, as the layout orders them.
func (l layout) cells(position cdc.Position) (rows [][]string) {
	for _, rowLabel := range l.rows {
		var row []string
		for _, columnLabel := range l.columns {
			file, rank := max(rowLabel, columnLabel), min(rowLabel, columnLabel)
			row = append(row, strings.ReplaceAll(position.At(cdc.NewSquare(int(file-'a'), int(rank-'1'))).String(), "-", l.empty))
		}
		rows = append(rows, row)
	}
	return rows
}

// write leaves out a row that is nil.
func (l layout) write(position cdc.Position, rows [][]string) string {
	var lines []string
	for i, row := range rows {
		if row != nil {
			lines = append(lines, strings.ReplaceAll(l.before+strings.Join(row, l.between)+l.after, "@", l.rows[i:i+1]))
		}
	}
	join := map[bool]string{true: "\n", false: l.join}[l.join == ""]
	labels := strings.Join(strings.Split(l.columns, ""), l.between)
	counts := strings.Trim(fmt.Sprint(position.Setup().Hidden), "[]")
	return strings.ReplaceAll(fmt.Sprintf("%s%s\n%s%v to move\n%s\n", l.above, strings.Join(lines, join), l.below, position.Turn(), counts), "%", labels)
}

// randomPosition is full, sparse or partly face down.
func randomPosition(seed uint64) cdc.Position {
	position := deal.Sparse(seed)
	if seed%4 == 0 {
		position = deal.Random(seed)
	}
	return deal.Covered(seed, position, int(seed%3)).WithTurn(cdc.Color(seed / 4 % 2))
}

func TestRandomPositionsReadBackInEveryLayoutAndDamagedOnesAreRefused(t *testing.T) {
	seed := uint64(0)
	for _, l := range layouts() {
		for range 4 {
			seed++
			position, random := randomPosition(seed), prng.Seeded(seed)
			text := l.write(position, l.cells(position))
			if got, err := read(text); err != nil || got.Game.Position() != position {
				t.Fatalf("%v was not read back (%v) from:\n%s", position, err, text)
			}
			y, x := random.IntN(len(l.rows)), random.IntN(len(l.columns))
			typos := strings.Split("Q A E b z 0 9 ? = + o", " ")
			for damage, change := range map[string]func([]string) []string{
				"a square deleted":  func(row []string) []string { return slices.Delete(row, x, x+1) },
				"a square mistyped": func(row []string) []string { return slices.Replace(row, x, x+1, typos[int(seed)%len(typos)]) },
				"a row dropped":     func([]string) []string { return nil },
			} {
				rows := l.cells(position)
				rows[y] = change(rows[y])
				if got, err := read(l.write(position, rows)); err == nil {
					t.Fatalf("with %s, %v was read as %v from:\n%s", damage, position, got.Game.Position(), l.write(position, rows))
				}
			}
		}
	}
}

func TestASecondBoardIsRefusedInEveryLayout(t *testing.T) {
	const stamps = "* Comment 0 0\n0. 0\n\n"
	for i, l := range layouts() {
		position := randomPosition(uint64(i))
		second := l.write(position, l.cells(position))
		for _, first := range []string{sample, second, sample + stamps, sample + "1. b5-a5\n" + stamps, sample + stamps + strings.Repeat("A note.\n", 20)} {
			if _, err := read(first + second); err == nil {
				t.Fatalf("no error for:\n%s", first+second)
			}
		}
	}
}

func TestAnEngineMayPrintBoardsInTheLogOfAGame(t *testing.T) {
	mustRead(t, sample+"1. b5-a5\n* Comment 0 0\n0. 0\n"+strings.Repeat("depth 1\n", 10)+sample)
}

func TestASheetMayHaveAColumnOfComments(t *testing.T) {
	if got := mustRead(t, "K,,,k,# rank eight\n"+strings.Repeat(",,,,# empty\n", 7)+"red\n").Game.Position().String(); got != "K--k"+strings.Repeat("-", 28)+" r" {
		t.Errorf("got %s", got)
	}
}

func TestASheetMayNameTheSideInACell(t *testing.T) {
	const rows = "K;;;\n;;;\n;;;\n;;;\n;;;\n;;;\n;;;\nr;;;\n"
	for below, want := range map[string]string{"r;;;\n": " r", "b;;;\n": " b", ";;;\nred;;;\n;;;\n": " r"} {
		if got := mustRead(t, rows+below).Game.Position().String(); got != "K"+strings.Repeat("-", 27)+"r---"+want {
			t.Errorf("%q: got %s", below, got)
		}
	}
}
