package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// courseFiles lists outside test data, which is not part of the project.
func courseFiles(t *testing.T, pattern string) []string {
	t.Helper()
	root := os.Getenv("DARKCHESS_DATA")
	if root == "" {
		t.Skip("DARKCHESS_DATA is unset, so the course's files are not at hand")
	}
	paths, err := filepath.Glob(filepath.Join(root, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s (%v)", pattern, root, err)
	}
	return paths
}

func TestRecordsOf2021EndAsNamedOnTheirLastPly(t *testing.T) {
	for _, path := range append(courseFiles(t, "records-with-logs/*.txt"), courseFiles(t, "records-2021/*.txt")...) {
		r, err := record.ReadFile(path, cdc.Server2021)
		if err != nil {
			t.Error(err)
			continue
		}
		ending, plies := record.FirstEnding(r.Game)
		if !strings.HasPrefix(filepath.Base(path), ending.String()) || plies != r.Game.Len() || plies != len(r.Elapsed) {
			t.Errorf("%s: %v after %d of %d plies, with %d times", path, ending, plies, r.Game.Len(), len(r.Elapsed))
		}
	}
}

func TestBoardsOf2016Read(t *testing.T) {
	pliesInName := regexp.MustCompile(`-(\d+)pl(?:y|ies)\.txt$`)
	for _, path := range courseFiles(t, "boards-2016/board-*.txt") {
		r, err := record.ReadFile(path, cdc.HW2)
		if err != nil {
			t.Fatal(err)
		}
		if match := pliesInName.FindStringSubmatch(path); match != nil && match[1] != strconv.Itoa(r.Game.Len()) {
			t.Errorf("%s: got %d plies", path, r.Game.Len())
		}
	}
}

func TestMoveFilesOf2016AreRefused(t *testing.T) {
	for _, path := range courseFiles(t, "boards-2016/move-*.txt") {
		if _, err := record.ReadFile(path, cdc.HW2); err == nil || !strings.Contains(err.Error(), "one move and no board") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestBoardsAsPeopleTypedThem(t *testing.T) {
	const ending = "KG-------C---p---k--------n-P--- b"
	for name, want := range map[string]string{
		"sideways-labelled.txt":  "RggrGkrmKncCmNRcMGCpnNPpMPPPppPp r",
		"sideways-one-line.txt":  ":1: the board lies sideways, in rows of eight, and does not say which way round: label",
		"empty-cells.csv":        ending,
		"underlined-title.txt":   ending,
		"mistyped-first-row.txt": ":1: 'Q' is not a piece",
		"two-boards.txt":         ":18: a second board begins here",
		"big5-side-line.txt":     ":1: this is not UTF-8 text: save the file as UTF-8",

		"record-ends-at-move-number.txt": cdc.Initial().String(),
		"counted-line-then-board.txt":    ":1: this is a board with its empty squares counted",
		"short-empty-row.txt":            ":2: the row has 3 squares",
	} {
		r, err := record.ReadFile(courseFiles(t, "boards-typed/"+name)[0], cdc.HW2)
		got := fmt.Sprint(err)
		if err == nil {
			got = r.Game.Position().String()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
