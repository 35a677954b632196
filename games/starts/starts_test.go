package starts

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"darkchess/games"
	"darkchess/games/checkers"
	"darkchess/games/connect4"
	"darkchess/games/gomoku"
)

func TestAFileOfStartsIsReadOrItsLineIsBlamed(t *testing.T) {
	diagram := "# a king against a man\r\n. R . . . . . .\r\n" + strings.Repeat(". . . . . . . .\r\n", 6) + "b . . . . . . .\r\n"
	byName := map[string]*games.Game{"connect4": connect4.Game(), "gomoku": gomoku.Game(), "checkers": checkers.Game()}
	for _, c := range []struct{ game, text, want string }{
		{"connect4", "\ufeff44\r\n\r\n# note\r\n4453 -2\r\nstart", `^\[{1 44} {4 4453} {5 }\] <nil>`},
		{"connect4", "44\n1111111\n1212121\n", "line 2: move 7: column 1 is full\n.*line 3: the game is over"},
		{"connect4", "# nothing\n", "holds no position"},
		{"gomoku", "H8, i9\nh8 h8\n", `{1 h8 i9}.*line 2: move 2: h8 is occupied`},
		{"checkers", "B:B1:W32\n[FEN \"W:B1:W32\"]\n", `^\[{1 B:B1:W32} {2 W:B1:W32}\] <nil>`},
		{"checkers", "start\nstart\n", `^\[{1 B:B1,2.*<nil>`},
		{"checkers", diagram, `^\[{0 B:BK1:W29}\] <nil>`},
		{"checkers", strings.Replace(diagram, "b .", ". b", 1), "line 9: the piece on .0,1. stands on a light square"},
	} {
		path := filepath.Join(t.TempDir(), "starts.txt")
		if err := os.WriteFile(path, []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		starts, err := Read(byName[c.game], path)
		if got := fmt.Sprintf("%v %v", starts, err); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q gave %s, want %s", c.text, got, c.want)
		}
	}
}
