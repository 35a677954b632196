// Package boards holds the ten boards of the match, from easy to hard. They
// stand in for the course's, which are not public.
package boards

import (
	"bytes"
	"embed"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// files are what "experiments boards" writes, and it prints each one's candidate, clustering and fairness.
// The classic preset scores 1.12, 1.02, 0.98, 0.96, 0.93, 0.92, 0.92, 0.92, 0.90 and 0.85 a game on them, each within about 0.1.
//
//go:embed *.txt
var files embed.FS

// Board is a named start position.
type Board struct {
	Name     string
	Position cdc.Position
}

// All returns the ten boards in order.
func All() ([]Board, error) {
	entries, err := files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var all []Board
	for _, entry := range entries {
		text, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		board, err := record.Read(entry.Name(), bytes.NewReader(text), cdc.HW2)
		if err != nil {
			return nil, err
		}
		all = append(all, Board{strings.TrimSuffix(entry.Name(), ".txt"), board.Game.Position()})
	}
	return all, nil
}
