package flatmc

import (
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

func newPlayer(t *testing.T, budget protocol.Budget) *Player {
	t.Helper()
	generator, err := prng.Lookup(prng.Default)
	if err != nil {
		t.Fatal(err)
	}
	options := engine.DefaultOptions()
	options.Budget = budget
	return New(generator, options)
}

func newGame(t *testing.T, board string) *cdc.Game {
	t.Helper()
	position, err := cdc.ParsePosition(board)
	if err != nil {
		t.Fatal(err)
	}
	return cdc.NewGame(position, cdc.HW2)
}

func TestEveryMoveGetsWholeRoundsOfTen(t *testing.T) {
	game := cdc.NewGame(deal.Random(1), cdc.HW2)
	moves := game.Position().AppendMoves(nil)[:4]
	for budget, want := range map[protocol.Budget]int{
		{Playouts: 1}: 10, {Playouts: 80}: 20, {Playouts: 81}: 30, {Playouts: 4400}: 1100, {Time: time.Nanosecond}: 10,
	} {
		if _, each := newPlayer(t, budget).Sample(game, moves, protocol.Allowance{}); each != want {
			t.Errorf("%+v: %d playouts a move, want %d", budget, each, want)
		}
	}
}

func TestPlaysTheBestMean(t *testing.T) {
	game, player := newGame(t, "-------------Gm----------------- r"), newPlayer(t, protocol.Budget{Playouts: 400})
	move := player.Choose(game, protocol.Allowance{})
	means, _ := player.Sample(game, []cdc.Move{move}, protocol.Allowance{})
	if want := playout.Value(playout.Win, cdc.Guard.Value()); move.String() != "b5-c5" || means[0] < want-1e-9 || means[0] > want+1e-9 {
		t.Errorf("played %v, worth %v; want b5-c5, worth %v", move, means[0], want)
	}
}

func TestFlipsOnlyWhenItCannotCapture(t *testing.T) {
	player, flipped := newPlayer(t, protocol.Budget{Playouts: 100}), map[cdc.Move]bool{}
	for range 20 {
		if move := player.Choose(newGame(t, "GmXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX r"), protocol.Allowance{}); move.IsFlip() {
			t.Fatalf("flipped %v with a capture at hand", move)
		}
		move := player.Choose(newGame(t, "GkXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX r"), protocol.Allowance{})
		flipped[move] = move.IsFlip()
	}
	if len(flipped) < 8 {
		t.Errorf("the flips are not random: %v", flipped)
	}
}
