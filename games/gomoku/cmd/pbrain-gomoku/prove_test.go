package main

import (
	"os"
	"strings"
	"testing"

	"darkchess/games/internal/program/programtest"
)

func TestAProofIsWrittenCheckedAndFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("letter", []byte("Dear reader"), 0o666); err != nil {
		t.Fatal(err)
	}
	const (
		from   = " --from h8,d8,i9,h9"
		board  = "START 15\nBOARD\n7,7,1\n3,7,2\n8,8,1\n7,8,2\nDONE\n"
		proven = `^DEBUG move \w+ value \+1.000\n$`
	)
	programtest.Check(t, commands, []programtest.Case{
		{Args: "prove p" + from, Out: `^p: \d+ steps in \d+ bytes, not yet checked\nblack wins after h8 d8 i9 h9\n$`},
		{Args: "check p", Out: "^p: black wins after h8 d8 i9 h9\n$"},
		{Args: "--proof p --playouts 1", In: board, Log: proven},
		{Args: "--proof p --playouts 1", In: strings.Replace(board, "3,7", "2,7", 1), Log: "nodes"},
		{Args: "--proof p --playouts 1", In: strings.Replace(board, "15", "20", 1), Log: "nodes"},
		{Args: "--proof p --playouts 1", In: "INFO rule 1\n" + board, Log: "nodes"},
		{Args: "--proof letter", Status: 2, Log: "no proof that the command prove wrote"},
		{Args: "prove whole --time 1ns", Status: 1, Out: "^(h8 \\w+\topen\t[^\n]+\n){35}$", Log: "from the empty board is not finished"},
		{Args: "prove letter" + from, Status: 1, Log: "cannot write letter: a file is there that is not a proof"},
		{Args: "prove q --work letter" + from, Status: 1, Log: "cannot write letter: a file is there that is not a prover's work file"},
		{Args: "prove q --work ./q" + from, Status: 1, Log: "this command writes a prover's work file there"},
		{Args: "prove q --from h8,h8", Status: 2, Log: "h8"},
		{Args: "prove q --workers 0", Status: 1, Log: "from 1 to"},
		{Args: "prove", Status: 1, Log: "name one file"},
	})
}
