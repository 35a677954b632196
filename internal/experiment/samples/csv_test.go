package samples

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
)

func TestTheCSVHasEachPlyOfTheGoodFilesAndNamesTheOthers(t *testing.T) {
	t.Chdir(t.TempDir())
	games := []Game{randomGame(t, 3), randomGame(t, 2)}
	good := Encode(games)
	for name, data := range map[string][]byte{"=a,b.samples": good, "cut.samples": good[:100], "foreign.samples": []byte("a,b\n")} {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var (
		out      strings.Builder
		warnings []string
	)
	files := []string{"cut.samples", "=a,b.samples", "foreign.samples"}
	warn := func(err error) { warnings = append(warnings, err.Error()) }
	if err := WriteCSV(t.Context(), &out, files, warn); err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], files[0]) || !strings.HasPrefix(warnings[1], files[2]) {
		t.Errorf("warned %q", warnings)
	}
	rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	if err != nil || len(rows) != 1+len(games[0].Plies)+len(games[1].Plies) {
		t.Fatalf("%d rows (%v)", len(rows), err)
	}
	for number, stored := range games {
		game := cdc.NewGame(stored.Start, cdc.HW2)
		for i, ply := range stored.Plies {
			rows = rows[1:]
			position, hidden := game.Position().String(), rows[0][4]
			for piece, count := range game.Position().Setup().Hidden {
				if strings.Count(hidden, cdc.Piece(piece).String()) != count {
					t.Fatalf("%s hides %q", position, hidden)
				}
			}
			position = strings.ReplaceAll(position, "-", ".")
			want := []string{
				"'=a,b.samples", strconv.Itoa(number + 1), strconv.Itoa(i + 1), position, hidden, strconv.Itoa(game.Quiet()), ply.String(), ply.Best.String(),
				"0.20000", "0.00000", "0.00000", "0.40000", "1.00000", "1.00000", "0.00000", "0.00000", strconv.FormatBool(number == 0),
			}
			if err := game.Play(ply.Ply); err != nil || !slices.Equal(rows[0], want) {
				t.Fatalf("got %q, want %q (%v)", rows[0], want, err)
			}
		}
	}
}

func TestAnExportFailsWithNoGoodFileOrWhenInterrupted(t *testing.T) {
	files, warn := []string{filepath.Join(t.TempDir(), "x.samples")}, func(error) {}
	if err := WriteCSV(t.Context(), io.Discard, files, warn); err == nil {
		t.Error("nothing but a bad file is a success")
	}
	if err := os.WriteFile(files[0], Encode([]Game{randomGame(t, 1)}), 0o644); err != nil {
		t.Fatal(err)
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if err := WriteCSV(interrupted, io.Discard, files, warn); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
}
