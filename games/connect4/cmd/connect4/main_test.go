package main

import (
	"io"
	"testing"

	"darkchess/games/connect4/internal/rules"
	"darkchess/games/connect4/internal/solver"
	"darkchess/games/internal/program/programtest"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

func TestSolveAnswersTheGoodLines(t *testing.T) {
	programtest.Check(t, commands, []programtest.Case{
		{Args: "solve", In: "112233\r\n\n33445 0\n", Out: "^112233 18\n33445 -18\n$"},
		{Args: "solve", In: "1111111\n48\n112233\n1122334\n11223344\n4 4 5\n", Status: 1, Out: "^112233 18\n$",
			Log: "line 1: move 7: column 1 is full\nline 2: move 2: \"8\" is no column.*line 4: the game is over.*line 5: move 8: the game is over.*line 6.*not answered: 5"},
		{Args: "solve", In: "4 4\n", Status: 1, Log: "line 1: .*write the moves as one word"},
		{Args: "solve missing.txt", Status: 1, Log: "missing.txt"},
		{Args: "--playouts 100", In: "20 start connect4\n22 go 4000\n", Out: "=22 [1-7]", Log: "playouts 20 nodes"},
	})
}

func TestThePlayerKeepsTheScoreOnceItCanSolve(t *testing.T) {
	p, truth, random := newPlayer(1, io.Discard), solver.New(), prng.Seeded(1)
	for range 5 {
		state, _ := rules.Parse("44444433555235")
		for ply := 0; !state.Result().Over(); ply++ {
			if moves := state.AppendMoves(nil); ply%2 == 0 {
				state.Play(moves[random.IntN(len(moves))])
				continue
			}
			before := truth.Solve(state.Position(), nil).Low
			state.Play(p.Choose(rules.Game(), state, protocol.Budget{Playouts: 1e7}).Move)
			if !state.Result().Over() && -truth.Solve(state.Position(), nil).Low != before {
				t.Fatalf("the last move of %v gave up the score %d", state, before)
			}
		}
	}
}
