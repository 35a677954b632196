package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/games/internal/program"
	"darkchess/games/internal/program/programtest"
)

const (
	puzzle     = "p\tb\t\tf8 g8 h6 h7\ta1\n"
	quickProof = " --from h8,d8,i9,h9"
)

// plant writes files, and returns what checks that they are still the same.
func plant(t *testing.T, files map[string]string) (check func(after string)) {
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return func(after string) {
		for path, want := range files {
			if got, _ := os.ReadFile(path); string(got) != want {
				t.Errorf("%s has changed after %s", path, after)
			}
		}
	}
}

func TestNoFlagOrArgumentReplacesAnInputOrAJournal(t *testing.T) {
	trials := map[string]string{"": "", "play": "play --playouts 1", "solve": "solve in/p.json", "prove": "prove new" + quickProof, "check": "check in/p.json"}
	for _, command := range commands.Commands {
		args, known := trials[command.Name]
		if !known {
			t.Errorf("add %s to the trials", command.Name)
		}
		flags, lines := flag.NewFlagSet("", flag.ContinueOnError), []string{strings.Replace(args, "new", "PATH", 1)}
		command.Declare(flags)
		flags.VisitAll(func(f *flag.Flag) { lines = append(lines, args+" --"+f.Name+"=PATH") })
		for _, line := range lines {
			for _, path := range []string{"in", "in/p.json", "run/journal.jsonl", "symbolic", "hard"} {
				t.Chdir(t.TempDir())
				check := plant(t, map[string]string{"in/p.json": puzzle, "run/journal.jsonl": "{\"format\":1}\n"})
				if err := errors.Join(os.Mkdir("symbolic", 0o777), os.Symlink("../run/journal.jsonl", "symbolic/p.json"), os.Link("run/journal.jsonl", "hard")); err != nil {
					t.Fatal(err)
				}
				line := strings.Replace(line, "PATH", path, 1)
				commands.Run(strings.Fields(line), program.Streams{In: strings.NewReader(""), Out: io.Discard, Log: io.Discard})
				check(line)
			}
		}
	}
}

func TestAProofIsReplacedByLessOnlyOnRequest(t *testing.T) {
	whole, err := os.ReadFile("../../black.proof")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	check := plant(t, map[string]string{"whole": string(whole)})
	const refusal = "it proves that black wins from the empty board, which this run could lose.*--replace"
	programtest.Check(t, commands, []programtest.Case{
		{Args: "prove whole --time 1ms", Status: 1, Out: "^$", Log: refusal},
		{Args: "prove whole" + quickProof, Status: 1, Out: "^$", Log: refusal},
	})
	check("prove")
	programtest.Check(t, commands, []programtest.Case{
		{Args: "prove whole --replace" + quickProof, Out: "black wins after"},
		{Args: "prove whole" + quickProof, Out: "black wins after"},
		{Args: "prove whole --from h8,d8,i7,h7", Status: 1, Log: "it proves that black wins after h8 d8 i9 h9"},
		// A part of the whole is no obstacle to resuming the whole.
		{Args: "prove part --from h8,a1", Out: "black wins after h8 a1"},
		{Args: "prove part --time 1ns", Status: 1, Out: "h8 a1\tproved", Log: "not finished"},
		{Args: "prove part --time 1ns", Status: 1, Out: "h8 a1\tproved", Log: "not finished"},
	})
}

func TestATreeReplacesOnlyOneOfItsPosition(t *testing.T) {
	t.Chdir(t.TempDir())
	programtest.Check(t, commands, []programtest.Case{
		{Args: "solve --trees trees", In: puzzle, Out: "win"},
		{Args: "solve --trees trees", In: puzzle, Out: "win"},
		{Args: "solve --trees trees", In: strings.Replace(puzzle, "a1", "a2", 1), Status: 1, Out: "^$", Log: "holds the tree of another position"},
	})
}
