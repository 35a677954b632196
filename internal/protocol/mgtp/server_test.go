package mgtp_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/mgtp"
)

// spy remembers what it was last shown. It plays its agent's move, or with none
// the first legal one.
type spy struct {
	agent     protocol.Player
	newGames  int
	game      *cdc.Game
	allowance time.Duration
}

func (s *spy) NewGame() { s.newGames++ }

func (s *spy) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	s.game, s.allowance = game.Clone(), allowance.Time
	if s.agent != nil {
		return s.agent.Choose(game, allowance)
	}
	return game.Position().AppendMoves(nil)[0]
}

func serve(t *testing.T, input string) (string, *spy) {
	t.Helper()
	return serveWith(t, nil, input)
}

func serveWith(t *testing.T, agent protocol.Player, input string) (string, *spy) {
	t.Helper()
	var output strings.Builder
	player := &spy{agent: agent}
	server := mgtp.Server{Name: "spy", Version: "2.0", Rules: cdc.Server2021, Player: player}
	if err := server.Serve(strings.NewReader(input), &output); err != nil {
		t.Fatal(err)
	}
	return output.String(), player
}

// accept serves commands that must all succeed.
func accept(t *testing.T, commands ...string) *spy {
	t.Helper()
	output, player := serve(t, strings.Join(commands, "\n"))
	if strings.Contains("\n"+output, "\n?") {
		t.Fatalf("a command failed:\n%s", output)
	}
	return player
}

// initBoard pads squares, which start at a8, with empty ones. Counts are single digits.
func initBoard(squares, counts string) string {
	squares += strings.Repeat("-", cdc.NumSquares-len(squares))
	return "18 init_board " + strings.Join(strings.Split(squares+counts, ""), " ")
}

// kings has a red king on a8 and a black one on d7.
var kings = initBoard("K------k", "10000001000000")

func TestEachCommandGetsItsReply(t *testing.T) {
	for input, want := range map[string]string{
		"":                                       "",
		"0 protocol_version":                     "=0 1.1.0\n",
		"\ufeff1 name\r\n\r\n \n2\tversion \r\n": "=1 spy\n=2 2.0\n",
		"1 any_name_will_do\n":                   "=1 spy\n",
		"3 known_command init_board\n":           "=3 true\n",
		"3 known_command time_setting\n":         "=3 true\n",
		"3 known_command undo\n":                 "=3 false\n",
		"5 quit\n1 name\n":                       "=5\n",
		"6 boardsize 4 8\n6 boardsize 8 4\n":     "=6\n=6\n",
		"8 num_repetition 3\n9 num_moves 60\n":   "=8\n=9\n",
		"12 genmove unknown\n12 genmove red\n":   "=12 a1 a1\n=12 a1 a1\n",
		"13 game_over draw\n14 ready\n":          "=13\n=14\n",
		"11 flip a8 G\n17 showboard\n":           "=11\n=17 G" + strings.Repeat("X", 31) + " b\n",
		kings + "\n12 genmove red\n":             "=18\n=12 a8 a7\n",
	} {
		if got, _ := serve(t, input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestTheServerSetsTheDrawRulesForThisGameAndLaterOnes(t *testing.T) {
	const opening = "11 flip a1 K\n11 flip d8 k\n11 flip a2 P"
	for commands, want := range map[string]string{
		"9 num_moves_to_draw 180\n7 reset_board\n" + opening:      "server2021:180",
		opening + "\n8 num_repetition 4\n9 num_moves_to_draw 40":  "server2021:40:4",
		"8 num_repetition 1\n9 num_moves_to_draw 999\n" + opening: "server2021:255:2",
		"8 num_repetition 0\n9 num_moves_to_draw 0\n" + opening:   "server2021:255:8",
	} {
		game := accept(t, commands, "12 genmove unknown").game
		if game.Rules().String() != want || game.Len() != 3 {
			t.Errorf("%q: %d plies under %v, want 3 under %s", commands, game.Len(), game.Rules(), want)
		}
	}
}

func TestListCommandsIsInTheOrderOfIDs(t *testing.T) {
	output, _ := serve(t, "4 list_commands\n")
	names := strings.Fields(output)[1:]
	if len(names) != 19 || names[7] != "reset_board" || names[12] != "genmove" || names[18] != "init_board" {
		t.Errorf("got %q", names)
	}
}

var badLines = []string{
	"genmove red", "12", "-1 name", "19 undo", "99999999999999999999 name", "\x00\xff", "5 quit now", "7 genmove red",
	"6 boardsize 9 9", "8 num_repetition x", "9 num_moves_to_draw -1",
	"10 move a1", "10 move a1 e1", "10 move a1 a1", "10 move a1 a2 a3", "10 move c1 c2",
	"11 flip a1 P", "11 flip d4 K", "11 flip d4 X", "11 flip d4 Q", "11 flip d9 P",
	"12 genmove", "12 genmove green", "15 time_setting -5", "15 time_setting soon", "15 time_setting 9999999999999999",
	"16 time_left red", "16 time_left green 5", "16 time_left red x", "18 init_board K",
	initBoard("KKK", "30000000000000"), initBoard("KQ", "10000000000000"), initBoard("KX", "1000000000000x"),
	initBoard("KX", "12222251222225"), initBoard("K"+strings.Repeat("X", 31), "10000000000000"),
	"7 reset_board" + strings.Repeat(" ", 1<<20), strings.Repeat(" ", 70_000) + "7 reset_board",
}

func TestBadLinesFailAndChangeNothing(t *testing.T) {
	const before = "15 time_setting 900000\n11 flip a1 K\n11 flip c1 k\n10 move c1 d1\n11 flip b1 P\n"
	const after = "17 showboard\n12 genmove unknown\n"
	wantOutput, want := serve(t, before+after)
	for _, line := range badLines {
		output, got := serve(t, before+line+"\n"+after)
		replies, at := strings.SplitAfter(output, "\n"), strings.Count(before, "\n")
		if !strings.HasPrefix(replies[at], "?") || strings.Join(slices.Delete(replies, at, at+1), "") != wantOutput {
			t.Fatalf("%.60q: got\n%s", line, output)
		}
		if got.game.Len() != want.game.Len() || got.allowance != want.allowance || got.newGames != 0 {
			t.Errorf("%.60q changed the game or the clock", line)
		}
	}
}

func TestGenMoveWithNoLegalMoveFails(t *testing.T) {
	got, player := serve(t, initBoard("K", "10000000000000")+"\n12 genmove black\n17 showboard\n")
	if want := "=18\n?12 black has no legal move\n=17 K" + strings.Repeat("-", 31) + " r\n"; got != want || player.game != nil {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoPlyOutlastsTheTimeLeft(t *testing.T) {
	// At the start a game clock keeps 20.2 s in reserve.
	for commands, want := range map[string]time.Duration{
		"14 ready":              0,
		"15 time_setting 0":     0,
		"15 time_setting 10000": 9500 * time.Millisecond,
		"15 time_setting 10000\n16 time_left black 10000\n16 time_left red 10000":           9500 * time.Millisecond,
		"15 time_setting 10000\n16 time_left black 9000":                                    187500 * time.Microsecond,
		"15 time_setting 10000\n16 time_left red 500":                                       time.Nanosecond,
		"15 time_setting 10000\n16 time_left red 500\n7 reset_board\n15 time_setting 10000": 187500 * time.Microsecond,
		"15 time_setting 60000\n16 time_left red 500\n15 time_setting 10000":                9500 * time.Millisecond,
		"15 time_setting 60000\n11 flip a1 K\n11 flip d8 k\n16 time_left red 2000":          time.Nanosecond,
		"15 time_setting 4000":      75 * time.Millisecond,
		"16 time_left red 0":        time.Nanosecond,
		"16 time_left red -5":       time.Nanosecond,
		"16 time_left red 2000":     37500 * time.Microsecond,
		"15 time_setting 420200":    10 * time.Second,
		"16 time_left black 420200": 10 * time.Second,
		"15 time_setting 420200\n16 time_left red 60200\n16 time_left black 5": time.Second,
		"15 time_setting 420200\n16 time_left red -20":                         time.Nanosecond,
		"15 time_setting 420200\n16 time_left red 5\n7 reset_board":            10 * time.Second,
	} {
		if got := accept(t, commands, "12 genmove red").allowance; got != want {
			t.Errorf("%q: got %v, want %v", commands, got, want)
		}
	}
}

func TestServeReportsBrokenStreams(t *testing.T) {
	broken := errors.New("broken")
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	for _, err := range []error{
		mgtp.Server{}.Serve(iotest.ErrReader(broken), io.Discard),
		mgtp.Server{}.Serve(strings.NewReader("14 ready\n"), writer),
	} {
		if !errors.Is(err, broken) {
			t.Errorf("got %v, want %v", err, broken)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("11 flip a1 K\n10 move a1 a2\n10 move b1 b2\n11 flip b2 p\n16 time_left red 5\n12 genmove black")
	f.Add(kings + "\n10 move a8 d7\n12 genmove black\n7 reset_board")
	for _, line := range badLines {
		f.Add(line[:min(len(line), 200)])
	}
	f.Fuzz(func(t *testing.T, input string) {
		// Dropping the lines that failed must change none of the other replies.
		var kept, want strings.Builder
		var sent, previous string
		for _, line := range strings.SplitN(strings.ToValidUTF8(strings.ReplaceAll(input, "\r", "\n"), "?"), "\n", 50) {
			line, _, _ = strings.Cut(line, "\n")
			sent += line + "\n"
			output, _ := serve(t, sent)
			reply := strings.TrimPrefix(output, previous)
			previous = output
			if strings.HasPrefix(reply, "=") {
				fmt.Fprintln(&kept, line)
				want.WriteString(reply)
			} else if reply != "" && (reply[0] != '?' || strings.Count(reply, "\n") != 1) {
				t.Fatalf("%q: got %q, want one reply", line, reply)
			}
		}
		if got, _ := serve(t, kept.String()); got != want.String() {
			t.Fatalf("got %q, want %q", got, want.String())
		}
	})
}
