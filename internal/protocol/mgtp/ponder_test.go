package mgtp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/mgtp"
)

// ponderer notes what it is asked to do. It has no lock, so the race detector sees any overlap.
type ponderer struct {
	on     bool
	events []string
}

func (p *ponderer) Ponders() bool { return p.on }
func (p *ponderer) NewGame()      { p.events = append(p.events, "new") }

func (p *ponderer) Choose(game *cdc.Game, _ protocol.Allowance) cdc.Move {
	p.events = append(p.events, "choose")
	return game.Position().AppendMoves(nil)[0]
}

func (p *ponderer) Ponder(game *cdc.Game, cancel <-chan struct{}) {
	<-cancel
	p.events = append(p.events, fmt.Sprint("ponder", game.Len()))
}

func TestPonderingLastsFromTheOwnPlyToTheOpponents(t *testing.T) {
	const own = "12 genmove unknown\n11 flip a1 K\n16 time_left red 5000\n"
	lastPiece := "18 init_board " + strings.Join(strings.Split("-------------Gm-----------------", ""), " ") + " 0 1 0 0 0 0 0 0 0 1 0 0 0 0\n"
	for _, c := range []struct {
		on          bool
		input, want string
	}{
		{false, own + "11 flip b1 k\n", "choose"},
		{true, own + "11 flip d8 k\n12 genmove red\n11 flip b1 P\n5 quit\n", "choose ponder1 choose ponder3"},
		{true, own, "choose ponder1"},
		{true, own + "7 reset_board\n11 flip a1 K\n", "choose ponder1 new"},
		{true, "12 genmove unknown\n7 reset_board\n11 flip a1 K\n", "choose new"},
		{true, lastPiece + "12 genmove red\n10 move b5 c5\n", "new choose"},
	} {
		player := &ponderer{on: c.on}
		if err := (mgtp.Server{Rules: cdc.HW2, Player: player}).Serve(strings.NewReader(c.input), io.Discard); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(player.events, " "); got != c.want {
			t.Errorf("%q: %s, want %s", c.input, got, c.want)
		}
	}
}
