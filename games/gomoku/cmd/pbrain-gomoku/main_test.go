package main

import (
	"os"
	"strings"
	"testing"

	"darkchess/games/internal/program/programtest"
)

func TestSolvedTreesPassTheCheckAndForgedOnesFail(t *testing.T) {
	t.Chdir(t.TempDir())
	const threes = "../two threes\tb\t?\tf8 g8 h6 h7\ta1\r\n"
	programtest.Check(t, commands, []programtest.Case{
		{Args: "solve --fours-only", In: threes + "open\tw\t\ta1\tf8 g8 h8\n", Out: "^../two threes\tnone\nopen\twin\t[a-o]8 [a-o]8 [a-o]8\n$"},
		{Args: "solve --trees trees", In: "a\tb\t\th8\th8\nb b h8\nc\tx\t\th8\n" + threes + threes + "d\tb\t\th16\ne\tb\t\ta1 a2 a3 a4 a5\n", Status: 1,
			Out: "^(../two threes\twin\t[a-o0-9 ]+\n){2}$",
			Log: "line 1: h8 is occupied twice\nline 2: want 5 fields.*line 3: the attacker.*line 6: \"h16\" is no square.*line 7: the game is over"},
		{Args: "solve", In: "x\tb\tf8 g8 h6 h7\ta1\n", Status: 1, Log: "line 1: the third of four fields holds stones"},
		{Args: "check trees/..%2Ftwo+threes.json trees/..%2Ftwo+threes(2).json", Out: "(a proven win.*){2}"},
	})
	tree, err := os.ReadFile("trees/..%2Ftwo+threes.json")
	if err == nil {
		err = os.WriteFile("forged.json", []byte("\ufeff"+strings.Replace(string(tree), `"a1"`, `"a1","a2","a3"`, 1)), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	programtest.Check(t, commands, []programtest.Case{{Args: "check forged.json missing", Status: 1, Log: "forged.json proves nothing.*makes five.*missing proves nothing"}})
}

func TestAManagersCommandsGetAMoveOrAnError(t *testing.T) {
	const sixOrBlock = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n19,19,2\n19,18,2\n19,17,2\n19,16,2\nDONE\n"
	programtest.Check(t, commands, []programtest.Case{
		{In: "ABOUT\r\nSTART 15\r\nINFO timeout_turn 0\r\nINFO folder C:\\x\r\nBEGIN\r\nTURN 0,0\r\nRESTART\r\nturn 0,0\r\nSWAP2\r\nEND\r\nABOUT\r\n",
			Out: `^name="darkchess-pbrain-gomoku", version=".*"\nOK\n7,7\n\d+,\d+\nOK\n\d+,\d+\nUNKNOWN "SWAP2"\n$`},
		{In: "START 20\n" + sixOrBlock + "INFO rule 1\n" + sixOrBlock + "INFO rule 4\nBEGIN\n", Out: "^OK\n3,0\n19,15\nERROR .*renju"},
		{Args: "--playouts 100", In: "TURN 1,1\nSTART 30\nSTART 15\nBEGIN\nTURN 7,7\nTURN 15,0\nBOARD\n1,1,1\n1,1,2\nDONE\nTURN 1,1\n",
			Out: "^ERROR line 1: no game.*ERROR line 2: START needs.*OK\n7,7\nERROR line 5: 7,7 is occupied\nERROR line 6: .*no square.*ERROR line 9: 1,1 is occupied\n\\d+,\\d+\n$"},
		{Args: "--playouts 1000", In: "START 15\nBOARD\n5,7,2\n6,7,2\n7,7,2\n0,0,1\n14,14,1\nDONE\n", Out: "^OK\n[48],7\n$"},
		{Args: "play --you none --playouts 300", Out: `wins \(five in a row\)|draw`},
	})
}

func TestEveryLogLineIsOneThatPiskvorkAllows(t *testing.T) {
	programtest.Check(t, commands, []programtest.Case{
		{Args: "--playouts 100", In: "START 15\nBEGIN\nTURN 0,0\nTURN 0,0\n", Log: `^(DEBUG move [^\n]+\n){2}$`},
	})
}

func TestTheStonesOfAFinishedFiveServeNeitherSide(t *testing.T) {
	const start = "START 15\nINFO rule 2\nBOARD\n4,0,3\n4,1,3\n4,2,3\n4,3,3\n4,4,3\n"
	four := func(whose string) string { return strings.ReplaceAll("0,0,?\n1,0,?\n2,0,?\n3,0,?\n", "?", whose) }
	programtest.Check(t, commands, []programtest.Case{
		// The four in the corner is dead, so only the other one counts.
		{Args: "--playouts 100", In: start + four("1") + "14,14,2\n14,13,2\n14,12,2\n14,11,2\nDONE\nTURN 4,2\n", Out: "^OK\n14,10\nERROR .*4,2 is occupied\n$"},
		{Args: "--playouts 1000", In: start + four("2") + "9,9,1\n10,9,1\n11,9,1\nDONE\n", Out: "^OK\n(8|12),9\n$", Log: `value \+1`},
	})
}
