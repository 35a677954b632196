package wakasagi

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

const covered = "????????/????????/????????/????????"

func TestALineIsReadAsTheCourseMeansIt(t *testing.T) {
	line, err := ParseLine("a?6/8/1P6/7K b 600000 598312.5")
	want := Line{Turn: cdc.Black, Timed: true, Left: [2]time.Duration{600 * time.Second, 598312500 * time.Microsecond}}
	for s := range want.Squares {
		want.Squares[s] = cdc.Empty
	}
	want.Squares[cdc.NewSquare(0, 0)], want.Squares[cdc.NewSquare(0, 1)] = cdc.NewPiece(cdc.Red, cdc.Guard), cdc.FaceDown
	want.Squares[cdc.NewSquare(2, 1)], want.Squares[cdc.NewSquare(3, 7)] = cdc.NewPiece(cdc.Black, cdc.Pawn), cdc.NewPiece(cdc.Black, cdc.King)
	if err != nil || line != want || line.String() != "a?6/8/1P6/7K b 600000 598312" {
		t.Errorf("got %v (%v), want %v", line, err, want)
	}
	if got := Reply(cdc.NewMove(cdc.NewSquare(2, 1), cdc.NewSquare(3, 1))); got != "MOVE B3 B4" {
		t.Errorf("c2-d2 is %q", got)
	}
}

// recorder plays the moves that it is given, or else the first, and keeps what it was shown.
type recorder struct {
	moves      []cdc.Move
	games      []*cdc.Game
	allowances []protocol.Allowance
	newGames   int
}

func (r *recorder) NewGame() { r.newGames++ }

func (r *recorder) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	r.games, r.allowances = append(r.games, game.Clone()), append(r.allowances, allowance)
	if len(r.games) <= len(r.moves) {
		return r.moves[len(r.games)-1]
	}
	return game.Position().AppendMoves(nil)[0]
}

func serve(player *recorder, input string) (string, error) {
	var out bytes.Buffer
	err := Agent{Rules: cdc.NTU2025, Clock: protocol.GameClock, Player: player}.Serve(strings.NewReader(input), &out)
	return out.String(), err
}

func TestOneProcessKnowsTheHistoryOfGameAfterGame(t *testing.T) {
	const games = 24
	var (
		player         recorder
		input, replies string
		want           []*cdc.Game
	)
	for seed := range uint64(games) {
		start, faceDown := deal.Random(seed), seed%3 > 0
		if faceDown {
			start = cdc.Initial()
		}
		game, secret, random := cdc.NewGame(start, cdc.NTU2025), deal.Secret(seed, start), prng.Seeded(seed)
		for game.Ending() == cdc.Unfinished {
			moves, line := game.Position().AppendMoves(nil), NewLine(game.Position())
			move := moves[random.IntN(len(moves))]
			if line.Waiting = game.Len()%2 != int(seed%2); !line.Waiting {
				player.moves, want, replies = append(player.moves, move), append(want, game.Clone()), replies+Reply(move)+"\n"
			}
			if faceDown || !line.Waiting {
				input += line.String() + "\r\n"
			}
			if err := game.Play(cdc.Ply{Move: move, Revealed: secret[move.To()]}); err != nil {
				t.Fatal(err)
			}
		}
	}
	if out, err := serve(&player, input); err != nil || out != replies || player.newGames != games-1 {
		t.Fatalf("error %v, %d further games, replies as wanted: %v", err, player.newGames, out == replies)
	}
	for i, game := range player.games {
		if game.Position() != want[i].Position() || game.Quiet() != want[i].Quiet() {
			t.Fatalf("the player saw %+v after %d quiet plies, want %+v after %d", game.Position().Setup(), game.Quiet(), want[i].Position().Setup(), want[i].Quiet())
		}
	}
}

func TestTheClock(t *testing.T) {
	var player recorder
	_, err := serve(&player, covered+" r 60000 1\n"+
		"Kp??????/????????/????????/???????? b 1 50000.5\n"+ // it flipped a black piece
		"k6P/8/8/8 r\n"+
		"k6P/8/8/8 r -0.25 7\n")
	if got := player.allowances; err != nil || len(got) != 4 ||
		got[1].Whole != time.Minute || got[1].Left != 50000500*time.Microsecond ||
		got[2] != (protocol.Allowance{Time: 4750 * time.Millisecond}) ||
		!got[3].OfGame || got[3].Time > time.Microsecond {
		t.Errorf("allowances %+v, error %v", got, err)
	}
}

func TestASideThatHasLostEveryPieceStillFlips(t *testing.T) {
	var hidden [cdc.NumPieces]int
	hidden[cdc.NewPiece(cdc.Black, cdc.Rook)] = 2
	line, _ := ParseLine("K5??/8/8/8 r")
	position, err := cdc.NewPosition(cdc.Setup{Squares: line.Squares, Hidden: hidden})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	c := conversation{Agent: Agent{Rules: cdc.NTU2025, Player: &recorder{}}, history: history{game: cdc.NewGame(position, cdc.NTU2025)}, out: &out}
	if err := c.hear(line); err != nil || out.String() != "FLIP G1\n" {
		t.Errorf("it replied %q, with error %v", &out, err)
	}
	line, _ = ParseLine("K5R?/8/8/8 b -9999 -9999")
	if err := c.hear(line); err != nil || c.game.Position().Hidden(cdc.NewPiece(cdc.Black, cdc.Rook)) != 1 {
		t.Errorf("it forgot what is face down: %+v, with error %v", c.game.Position().Setup(), err)
	}
}

func TestABadLineIsAnErrorThatNamesItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"1 name":                   `line 1, "1 name", is not Wakasagi: want a board of 4 ranks`,
		covered:                    "want a board, the side to move",
		covered + " red":           `"red" is no side to move`,
		covered + " r 5s 5s":       `"5s" is no time`,
		"8/8/7/8 r":                "rank 3: it has 7 squares",
		"G7/8/8/8 r":               "rank 1: 'G' is no piece",
		"kk6/8/8/K7 r":             "2 red kings",
		"K7/8/8/8 r":               "red has no move",
		strings.Repeat("?", 1<<17): "longer than",
	} {
		if out, err := serve(&recorder{}, line); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: reply %q and error %v, want %q", line, out, err, want)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add(covered + " r 600000 600000\na???????/????????/????????/???????? b -9999 -9999\naP??????/????????/????????/???????? r 1e3 0.5")
	f.Add("k6P/8/2?5/C6c b\n1k5P/8/2?5/7C b")
	f.Fuzz(func(t *testing.T, input string) {
		var player recorder
		out, _ := serve(&player, input)
		for reply := range strings.Lines(out) {
			if _, err := ParseReply(reply); err != nil {
				t.Errorf("the reply %q: %v", reply, err)
			}
		}
		for _, allowance := range player.allowances {
			if allowance.Time <= 0 || allowance.Time > protocol.MaxTime {
				t.Errorf("an allowance of %v", allowance.Time)
			}
		}
		if line, err := ParseLine(input); err == nil {
			if again, err := ParseLine(line.String()); err != nil || again.String() != line.String() || again.Squares != line.Squares {
				t.Errorf("%v was read back as %v (%v)", line, again, err)
			}
		}
	})
}

func FuzzReply(f *testing.F) {
	for _, reply := range []string{"MOVE A1 B1", "FLIP H4", "FLIP I5", "MOVE a1 b1", "MOVE A1", "FLIP D2 and more"} {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		move, err := ParseReply(reply)
		if words := strings.Join(strings.Fields(reply), " "); err == nil && !strings.HasPrefix(words, Reply(move)) &&
			!strings.HasPrefix(words, "MOVE "+squareName(move.To())+" "+squareName(move.To())) {
			t.Errorf("%q was read as %s", reply, Reply(move))
		}
	})
}
