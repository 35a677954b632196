package main

import (
	"bufio"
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
	return proof.Read(bufio.NewReader(file))
}

func checkFiles(paths []string, streams program.Streams) (failures error) {
	if len(paths) == 0 {
		return errors.New("name the files of some solution trees or proofs")
	}
	for _, path := range paths {
		failures = errors.Join(failures, checkFile(path, streams.Out))
	}
	return failures
}

// checkFile reads its file once, since it may be a pipe.
func checkFile(path string, out io.Writer) error {
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		var p *proof.Proof
		in := bufio.NewReader(file)
		if p, err = proof.Read(in); err == nil {
			return checkProof(path, p, out)
		} else if errors.Is(err, proof.ErrNotPacked) {
			err = checkTree(path, in, out)
		}
	}
	if err != nil {
		return fmt.Errorf("%s proves nothing: %w", path, err)
	}
	return nil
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

func checkTree(path string, in io.Reader, out io.Writer) error {
	const largestMB = 1024
	var tree proof.Tree
	text, err := textfile.Read(path, in, largestMB)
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
