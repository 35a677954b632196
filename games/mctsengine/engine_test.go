package mctsengine

import (
	"testing"

	"darkchess/games/internal/program/programtest"
)

func TestEveryLineGetsAnAnswerOrItsFault(t *testing.T) {
	programtest.Check(t, commands("mcts"), []programtest.Case{
		{Args: "--playouts 200", In: "1 name\r\n20 start connect4 11223\n21 play 3\n22 go 1000\n5 quit\n1 name\n", Out: "^=1 darkchess-mcts\n=20\n=21\n=22 4\n=5\n$", Log: `^move 4 value \+1.000 iterations 1 playouts`},
		{In: "22 go 5\n20 start chess\n20 start gomoku h8\n21 play h8\n22 go soon\nhello\n7 reset_board\n22 go 0",
			Out: `\?22 line 1: no game.*\?20 line 2: .*not "chess".*=20\n\?21 line 4: h8 is occupied.*\?22 line 5.*\? line 6.*\?7 line 7: unknown.*=22 [a-o]\d+\n$`},
		{Args: "--iterations 50 --log-visits on", In: "20 start connect4 44\n22 go 1000\n", Out: "=22 [1-7]", Log: ` visits [1-7]:\d+(,[1-7]:\d+)+\n$`},
		{Args: "--help", Out: "mcts play.*--rave-k"},
		{Args: "--rave_k 3", Status: 2, Log: "did you mean --rave-k"},
		{Args: "solve", Status: 2, Log: "unknown command"},
	})
}

func TestAPersonCanPlayUndoAndQuitInTheTerminal(t *testing.T) {
	programtest.Check(t, commands("mcts"), []programtest.Case{
		{Args: "play --you both", In: "undo\n9\n1\n2\nundo\n1\n2\n2\n3\n3\nmoves\n4\n", Out: `no move of yours.*no column.*1 2 3 4 5 6 7 \n.* R R R R \. \. \.\n.*red wins \(four in a row\)`},
		{Args: "play --you second --from 112233 --playouts 100", Out: `red plays 4 \(.*red wins`},
		{Args: "play --game gomoku --playouts 50", In: "H8\nundo\ng7\nquit\n", Out: `white plays.*white plays.*--you first --from "g7 [a-o]\d+"`},
		{Args: "play --game checkers --you none --playouts 10", Out: `red plays \d+-\d+.*(wins|draw) \(`},
		{Args: "play --from 1111111", Status: 1, Log: "move 7: column 1 is full"},
		{Args: "play --you red", Status: 1, Log: "want first"},
	})
}
