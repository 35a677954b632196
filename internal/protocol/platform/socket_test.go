package platform

import (
	"bytes"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// firstMover plays the first legal move, and remembers what it was shown.
type firstMover struct {
	game      *cdc.Game
	allowance protocol.Allowance
}

func (*firstMover) NewGame() {}

func (p *firstMover) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	p.game, p.allowance = game.Clone(), allowance
	return game.Position().AppendMoves(nil)[0]
}

func newAgent() (Agent, *firstMover) {
	player := new(firstMover)
	return Agent{Rules: cdc.Final2016, Clock: protocol.GameClock, Player: player}, player
}

func frames(t testing.TB, messages ...string) []byte {
	t.Helper()
	var stream bytes.Buffer
	for _, text := range messages {
		if err := WriteFrame(&stream, text); err != nil {
			t.Fatal(err)
		}
	}
	return stream.Bytes()
}

func converse(in io.Reader) (player *firstMover, sent []byte, err error) {
	var out bytes.Buffer
	agent, player := newAgent()
	err = agent.Converse(struct {
		io.Reader
		io.Writer
	}{in, &out})
	return player, out.Bytes(), err
}

const fullSet = "1,2,2,2,2,2,5,1,2,2,2,2,2,5,"

var (
	newGame = "/start_" + strings.Repeat("8,", 32) + fullSet + "0,900000"
	opening = []string{newGame, "/turn 1 2", "/flip 0 0 10 900000", "/color 1", "/flip 0 1 4 500000"}
)

func TestMessagesAreThoseOfThePlatform(t *testing.T) {
	if got := StartMessage(cdc.NewGame(cdc.Initial(), cdc.Final2016), CourseClock); got != newGame || !bytes.HasPrefix(frames(t, got), []byte("\x6b\x00/start_")) {
		t.Errorf("a new game is %q", frames(t, got))
	}
	if got := frames(t, strings.Repeat("x", 300))[:2]; string(got) != "\x2c\x02" {
		t.Errorf("300 bytes have the header % x", got)
	}
	for text, want := range map[string]string{"b2(g)": "/flip 1 1 10 897250", "b2-b3": "/move 1 1 1 2 897250"} {
		ply, _ := cdc.ParsePly(text)
		if got := PlyMessage(ply, 897250*time.Millisecond); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
	if err := WriteFrame(io.Discard, strings.Repeat("x", maxFrame+1)); err == nil {
		t.Error("an overlong frame was sent")
	}
}

func TestFramesMayArriveSplitOrJoined(t *testing.T) {
	want := frames(t, "/start", "/turn", "/flip 0 0", "/move 0 0 0 1")
	for name, wrap := range map[string]func(io.Reader) io.Reader{"joined": iotest.DataErrReader, "halved": iotest.HalfReader, "bytewise": iotest.OneByteReader} {
		player, sent, err := converse(wrap(bytes.NewReader(frames(t, opening...))))
		if err != nil || !bytes.Equal(sent, want) {
			t.Errorf("%s: sent %q, error %v", name, sent, err)
		}
		if got := player.allowance; !got.OfGame || got.Time < 11*time.Second || got.Time > 13*time.Second {
			t.Errorf("%s: with 500 s left it had %v", name, got)
		}
	}
}

func TestAConnectionClosedAtAnyByteIsNoError(t *testing.T) {
	stream := frames(t, opening...)
	for length := range stream {
		if _, _, err := converse(bytes.NewReader(stream[:length])); err != nil {
			t.Errorf("after %d bytes: %v", length, err)
		}
	}
}

func TestAResetConnectionIsNoError(t *testing.T) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // a test's
	go func() {
		if connection, err := listener.AcceptTCP(); err == nil {
			_ = WriteFrame(connection, newGame)
			_, _ = ReadFrame(connection)
			_ = connection.SetLinger(0)
			_ = connection.Close()
		}
	}()
	agent, _ := newAgent()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	if err := agent.Connect(host, port); err != nil {
		t.Error(err)
	}
}

func TestAResumedGameKeepsItsHistoryAndAPreparedOneItsPieces(t *testing.T) {
	// The guard from b2 has taken the rook on b3, and after a flip has stepped back.
	squares := slices.Repeat([]string{"8"}, 32)
	squares[0], squares[5], squares[9] = "7", "10", "0"
	board := "/start_" + strings.Join(squares, ",") + ",1,2,2,1,2,2,5,1,2,2,2,2,2,5,"
	for history, plies := range map[string]int{"5, 5_10, 9_ 4, 5- 9, 0_ 7, 9- 5,1000": 5, "1, 9- 5": 0, "0,1000": 0} {
		player, _, err := converse(bytes.NewReader(frames(t, board+history, "/turn 1 0")))
		if err != nil {
			t.Fatal(err)
		}
		position := player.game.Position()
		if player.game.Len() != plies || position.Turn() != cdc.Red || position.Hidden(cdc.NewPiece(cdc.Red, cdc.Rook)) != 1 {
			t.Errorf("%q: %v after %d plies", history, position, player.game.Len())
		}
	}
}

func TestBadMessagesNameTheCause(t *testing.T) {
	for cause, messages := range map[string][]string{
		"needs at least 47":  {"/start_8,8"},
		"no piece's code":    {strings.Replace(newGame, "8", "16", 1)},
		"history of 9 plies": {strings.Replace(newGame, "5,0,", "5,9,", 1)},
		"no position":        {"/turn 1 2"},
		"colour from 0 to 2": {newGame, "/turn 1 3"},
		"add up to 31":       {strings.Replace(newGame, "5,0,", "4,0,", 1), "/turn 1 2"},
		"no game":            {newGame, "/flip 0 0 1 5"},
		"rank from 0 to 7":   {newGame, "/turn 0 2", "/flip 0 8 1 5"},
		"too soon":           {newGame, "/turn 0 2", "/flip 0 0 1"},
		"illegal ply":        {newGame, "/turn 0 2", "/move 0 0 0 1 5"},
	} {
		if _, _, err := converse(bytes.NewReader(frames(t, messages...))); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzReadFrame(f *testing.F) {
	f.Add(frames(f, opening...))
	f.Add([]byte("\xff\x00"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var messages []string
		for in := iotest.OneByteReader(bytes.NewReader(stream)); ; {
			text, err := ReadFrame(in)
			if err != nil {
				break
			}
			messages = append(messages, text)
		}
		if !bytes.HasPrefix(stream, frames(t, messages...)) {
			t.Errorf("read %q", messages)
		}
	})
}

// Whatever the referee says, the agent sends only acknowledgements and moves.
func FuzzConverse(f *testing.F) {
	f.Add(strings.Join(opening, "\n"))
	f.Add(strings.Replace(newGame, "5,0,", "5,2, 5_10, 5- 9,", 1) + "\n/turn 1 0\n/move 1 1 1 2 3")
	f.Fuzz(func(t *testing.T, lines string) {
		_, sent, _ := converse(bytes.NewReader(frames(t, strings.Split(lines[:min(len(lines), maxFrame)], "\n")...)))
		for in := bytes.NewReader(sent); in.Len() > 0; {
			text, err := ReadFrame(in)
			if err == nil && IsMove(text) {
				_, _, err = ParseMove(text)
			} else if text != StartWord && text != TurnWord {
				t.Fatalf("sent %q", text)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAResumedGamesHistoryIsPaddedAsTheTemplateNeeds(t *testing.T) {
	game := cdc.NewGame(cdc.Initial(), cdc.Final2016)
	for _, text := range []string{"b2(g)", "b3(R)", "b2-b3"} {
		if ply, err := cdc.ParsePly(text); err != nil || game.Play(ply) != nil {
			t.Fatal(text)
		}
	}
	if got := StartMessage(game, time.Second); !strings.HasSuffix(got, ",3, 5_10, 9_ 4, 5- 9,1000") {
		t.Errorf("got %q", got)
	}
}

type ponderer struct {
	firstMover
	after []int
}

func (*ponderer) Ponders() bool { return true }

func (p *ponderer) Ponder(game *cdc.Game, cancel <-chan struct{}) {
	<-cancel
	p.after = append(p.after, game.Len())
}

func TestPonderingFollowsOnlyTheOwnPlies(t *testing.T) {
	player := new(ponderer)
	err := Agent{Rules: cdc.Final2016, Player: player}.Converse(struct {
		io.Reader
		io.Writer
	}{bytes.NewReader(frames(t, opening...)), io.Discard})
	if err != nil || len(player.after) != 1 || player.after[0] != 1 {
		t.Errorf("it pondered after plies %v, with error %v", player.after, err)
	}
}
