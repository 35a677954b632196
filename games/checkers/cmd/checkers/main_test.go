package main

import (
	"flag"
	"io"
	"testing"

	"darkchess/games/checkers/internal/rules"
	"darkchess/games/internal/program/programtest"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

func TestEachCommandAnswersOrNamesTheFault(t *testing.T) {
	programtest.Check(t, commands, []programtest.Case{
		{Args: "perft --depth 5 B:B1-12:W21-32", Out: "^7361\n$"},
		{Args: "perft start --depth 2", Out: "^49\n$"},
		{Args: "perft --depth 1", In: "B:B1:W1\nB:B9:W32\n", Status: 1, Out: "^2\n$", Log: "line 1: square 1 is occupied twice"},
		{Args: "perft B:B40:W1", Status: 1, Log: "no square"},
		{Args: "play --player sample --verbose", In: "(5,5) (4,4)\n", Out: `depth  5 .*best \d+-\d+ \(2,\d\) \(3,\d\)\nblack plays`},
		{Args: "--cutoff late", Status: 2, Log: "fixed or quiet or selective"},
	})
}

func TestBothPairsBeatTheSamplePlayer(t *testing.T) {
	named := func(name string) sideplayer.Player {
		flags := flag.NewFlagSet("", flag.PanicOnError)
		build := declarePlayer(flags)
		_ = flags.Set("player", name)
		return build(1, io.Discard)
	}
	for _, name := range []string{"positional", "mobile"} {
		for side := range 2 {
			players := [2]sideplayer.Player{named("sample"), named("sample")}
			players[side] = named(name)
			state := rules.Game().Opening(prng.Seeded(1).IntN)
			for !state.Result().Over() {
				state.Play(players[state.Turn()].Choose(rules.Game(), state, protocol.Budget{Playouts: 1000}).Move)
			}
			if value := state.Result().Value; value == 0 || (value > 0) != (state.Turn() == side) {
				t.Errorf("%s did not win as side %d:\n%s", name, side, state.Diagram())
			}
		}
	}
}
