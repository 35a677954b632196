package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/internal/program"
	"darkchess/internal/base/printable"
	"darkchess/internal/base/textfile"
)

func readProof(path string) (*proof.Proof, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return proof.Read(file)
}

func checkFiles(paths []string, streams program.Streams) (failures error) {
	if len(paths) == 0 {
		return errors.New("name the files of some solution trees or proofs")
	}
	for _, path := range paths {
		p, err := readProof(path)
		if err == nil {
			failures = errors.Join(failures, checkProof(path, p, streams.Out))
			continue
		}
		if errors.Is(err, proof.ErrNotPacked) {
			err = checkTree(path, streams.Out)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s proves nothing: %w", path, err))
		}
	}
	return failures
}

func checkProof(path string, p *proof.Proof, out io.Writer) (failures error) {
	for _, claim := range p.Claims {
		if err := p.Check(claim); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s does not prove that black wins %s: %w", path, where(strings.Join(p.Moves(claim), " ")), err))
		} else {
			fmt.Fprintf(out, "%s: black wins %s\n", printable.Text(path), where(strings.Join(p.Moves(claim), " ")))
		}
	}
	return failures
}

func where(moves string) string {
	if moves == "" {
		return "from the empty board"
	}
	return "after " + moves
}

func checkTree(path string, out io.Writer) error {
	const largestMB = 1024
	var tree proof.Tree
	text, err := textfile.ReadFile(path, largestMB)
	if err == nil {
		err = json.Unmarshal([]byte(text), &tree)
	}
	if err == nil {
		err = tree.Check()
	}
	if err == nil {
		fmt.Fprintf(out, "%s: a proven win, in %d nodes\n", printable.Text(path), len(tree.Nodes))
	}
	return err
}
