package journal

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/cdc"
	"darkchess/internal/referee/arena"
)

func export(t *testing.T, runs ...string) *Export {
	t.Helper()
	e, err := NewExport(t.Context(), runs)
	check(t, err)
	t.Cleanup(e.Close)
	return e
}

// rows exports CSV and returns each row by column.
func rows(t *testing.T, write func(context.Context, io.Writer) error) (list []map[string]string) {
	t.Helper()
	var out bytes.Buffer
	check(t, write(t.Context(), &out))
	lines, err := csv.NewReader(&out).ReadAll()
	check(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		list = append(list, row)
	}
	return list
}

func TestExportKeepsTextAsText(t *testing.T) {
	dir := t.TempDir()
	game := newGame("a")
	game.Job.Group, game.Job.Board.Name = "@sum", "\t+1"
	game.Job.Players = [2]arena.Player{{Engine: `=HYPERLINK("x","y")`, Flags: []string{"--c", "1"}}, {Engine: "象棋,\nbot"}}
	add(t, dir, game, newGame("b"))

	games, plies := rows(t, export(t, dir).WriteGamesCSV)[0], rows(t, export(t, dir).WritePliesCSV)[0]
	got := []string{games["a_engine"], games["group"], games["board"], games["a_flags"], games["b_engine"],
		games["winner"], games["b_score"], plies["value"], plies["playouts"], plies["time_s"], plies["side"]}
	want := []string{`'=HYPERLINK("x","y")`, "'@sum", "'\t+1", "'--c 1", "象棋,\nbot", "b", "1.25", "-0.5", "", "0.005000", "a"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	var out bytes.Buffer
	check(t, export(t, dir).WriteJSON(t.Context(), &out))
	var document struct {
		Header Header
		Games  []arena.Game
	}
	check(t, json.Unmarshal(out.Bytes(), &document))
	if diff := cmp.Diff([]arena.Game{game, newGame("b")}, document.Games, samePosition); diff != "" || document.Header.Seed != plan.Seed {
		t.Errorf("header %+v, games:\n%s", document.Header, diff)
	}
}

func TestAPositionNeedsNoGuardAndReadsBack(t *testing.T) {
	want, err := cdc.ParsePosition("--k-" + strings.Repeat("-", 24) + "G--- r")
	check(t, err)
	dir, game := t.TempDir(), newGame("a")
	game.Job.Board.Position, game.Plies = want, []arena.Ply{{Move: "a1-a2"}}
	add(t, dir, game)
	for _, row := range append(rows(t, export(t, dir).WriteGamesCSV), rows(t, export(t, dir).WritePliesCSV)...) {
		if got, err := cdc.ParsePosition(row["position"]); err != nil || got != want || row["position"][0] != '.' {
			t.Errorf("%q reads as %v (%v)", row["position"], got, err)
		}
	}
}

func TestSeveralRunsGetAColumnForEachParameterThatVaries(t *testing.T) {
	var runs []string
	for _, flags := range []string{"--rave off --bias -0.5", "--rave off --bias -1+1 --book on"} {
		game := newGame("a")
		game.Job.Players[arena.A].Flags = strings.Fields(flags)
		runs = append(runs, t.TempDir())
		add(t, runs[len(runs)-1], game)
	}
	both := export(t, runs...)
	for _, table := range [][]map[string]string{rows(t, both.WriteGamesCSV), rows(t, both.WritePliesCSV)} {
		var got []string
		for _, row := range table {
			got = append(got, row["run"], row["a_param_bias"], row["a_param_book"])
		}
		_, hasFixed := table[0]["a_param_rave"]
		if diff := cmp.Diff([]string{runs[0], "-0.5", "", runs[1], "'-1+1", "on"}, got); diff != "" || hasFixed {
			t.Errorf("%v\n%s", table[0], diff)
		}
	}
	var (
		out       bytes.Buffer
		documents []struct{ Games []arena.Game }
	)
	check(t, both.WriteJSON(t.Context(), &out))
	if err := json.Unmarshal(out.Bytes(), &documents); err != nil || len(documents) != 2 || len(documents[1].Games) != 1 {
		t.Errorf("%s (%v)", &out, err)
	}
	_, err := NewExport(t.Context(), []string{runs[0], filepath.Join(runs[0], FileName)})
	wantError(t, err, "the same run")
}

func TestAPlyHasThePositionBeforeItAndItsMoversResult(t *testing.T) {
	dir, game := t.TempDir(), newGame("a")
	game.Job.Board.Position, game.Ending = cdc.Initial(), arena.Resigned
	var plies []cdc.Ply
	game.Plies = nil
	for square, piece := range []cdc.Piece{cdc.NewPiece(cdc.Red, cdc.King), cdc.NewPiece(cdc.Black, cdc.Pawn)} {
		plies = append(plies, cdc.Ply{Move: cdc.NewMove(cdc.Square(square), cdc.Square(square)), Revealed: piece})
		game.Plies = append(game.Plies, arena.Ply{Move: plies[square].String()})
	}
	add(t, dir, game)
	var got []string
	for _, row := range rows(t, export(t, dir).WritePliesCSV) {
		got = append(got, row["position"], row["hidden"], row["winner"], row["ending"], row["result"], row["score"])
	}
	const all = "KGGMMRRNNCCPPPPPkggmmrrnnccppppp"
	want := []string{
		cdc.Initial().String(), all, "b", "resignation", "0", "0",
		cdc.Initial().After(plies[0]).String(), all[1:], "b", "resignation", "1", "1.25",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADoubledGameIsNotExported(t *testing.T) {
	dir := t.TempDir()
	data := add(t, dir, newGame("a"))
	_, game, _ := bytes.Cut(data, []byte("\n"))
	check(t, os.WriteFile(filepath.Join(dir, FileName), append(data, game...), 0o644))
	_, err := NewExport(t.Context(), []string{dir})
	wantError(t, err, `:3: game "a" is there twice`)
}
