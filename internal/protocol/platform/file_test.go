package platform

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
)

// playFile starts with a move file from an earlier ply.
func playFile(t *testing.T, board string) (player *firstMover, move string, err error) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{BoardFile: board, MoveFile: "stale"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	agent, player := newAgent()
	err = agent.PlayFile(folder)
	written, _ := os.ReadFile(filepath.Join(folder, MoveFile))
	return player, string(written), err
}

var header = "* 9:30am January 19, 2017\n* Player1 vs Player2\n* 1 2 2 2 2 2 5 1 2 2 2 2 2 5\n" + strings.Repeat("* X X X X\n", 8)

func TestMoveFilesAreExact(t *testing.T) {
	for plies, want := range map[string]string{
		"* first 2\n* time 900\n":                   "1\na1\n0\n0\n",
		"* first 1\n* time 900\n* 1. b2(g) b3(R)\n": "0\nb2\nb3\n0\n",
	} {
		if _, got, err := playFile(t, header+plies+"* Comment 0 0\n"); got != want || err != nil {
			t.Errorf("wrote %q, want %q (%v)", got, want, err)
		}
	}
}

func TestABadBoardLeavesNoMoveFile(t *testing.T) {
	for board, cause := range map[string]string{
		"": "board.txt", header[:90]: "board.txt:", header + "* first 1\n* time 900\n* 1. b2(g) b2-b3\n": "board.txt:14: ",
		strings.Repeat("-", 31) + "K b": "black has no legal move",
	} {
		if _, move, err := playFile(t, board); move != "" || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: wrote %q with the error %v, want %q", board, move, err, cause)
		}
	}
}

func TestTheClockComesFromTheTimestampsIfTheyAreCredible(t *testing.T) {
	allowance := func(stamps ...int) time.Duration {
		board := header + "* first 1\n* time 900\n* 1. b2(g) b3(R)\n* 2. b2-b3\n* Comment 0 0\n"
		for i, stamp := range stamps {
			board += fmt.Sprintf("%d. %d\n", i, stamp)
		}
		player, _, err := playFile(t, board)
		if err != nil {
			t.Fatal(err)
		}
		return player.allowance.Time
	}
	quick := allowance(0, 1000, 800_000) // the slow ply is the opponent's
	if slow := allowance(0, 401_000, 402_000); quick-slow != 10*time.Second {
		t.Errorf("400 s of thought take the allowance from %v to %v", quick, slow)
	}
	if coarse, missing := allowance(0, 9, 18), allowance(); coarse >= quick || missing != coarse {
		t.Errorf("%v with stamps in seconds and %v with none, against %v", coarse, missing, quick)
	}
}

func TestTheCoursesFiles(t *testing.T) {
	data := os.Getenv("DARKCHESS_DATA")
	if data == "" {
		t.Skip("DARKCHESS_DATA is unset")
	}
	paths, _ := filepath.Glob(filepath.Join(data, "boards-2016", "*.txt"))
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(content), strings.ReplaceAll(string(content), "\n", "\r\n")} {
			if name := filepath.Base(path); strings.HasPrefix(name, "move-") {
				if move, err := ParseMoveText(text); err != nil || !strings.HasPrefix(name, "move-"+move.String()) {
					t.Errorf("%s: %v, %v", name, move, err)
				}
				continue
			}
			checkReply(t, path, text)
		}
	}
}

var exactMove = regexp.MustCompile(`^(0\n[a-d][1-8]\n[a-d][1-8]|1\n[a-d][1-8]\n0)\n0\n$`)

func checkReply(t *testing.T, path, board string) {
	t.Helper()
	player, written, err := playFile(t, board)
	if strings.Contains(path, "89plies") { // a finished game
		if written != "" || err == nil || !strings.Contains(err.Error(), "no legal move") {
			t.Errorf("%s: wrote %q (%v)", path, written, err)
		}
		return
	}
	if err != nil || !exactMove.MatchString(written) {
		t.Fatalf("%s: wrote %q (%v)", path, written, err)
	}
	if move, _ := ParseMoveText(written); player.game.Position().CheckMove(move) != nil || player.game.Rules() != cdc.Final2016 {
		t.Errorf("%s: %v is not legal", path, move)
	}
}
