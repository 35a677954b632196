package solver

import (
	"errors"
	"fmt"
	"strings"

	"darkchess/games/gomoku"
	"darkchess/games/gomoku/internal/shape"
)

// Puzzle is a position with the attacker to move.
type Puzzle struct {
	ID       string
	Board    *shape.Board
	Attacker gomoku.Side
}

// ParsePuzzle reads five fields with tabs between: an id, the attacker as b or w, a label
// that it ignores, the black stones and the white stones. Empty fields at the end may be missing.
func ParsePuzzle(line string) (Puzzle, error) {
	const wanted = 5
	fields := strings.Split(line, "\t")
	if len(fields) < wanted-1 || len(fields) > wanted {
		return Puzzle{}, fmt.Errorf("want %d fields with tabs between (id, b or w, label, black stones, white stones), not %d", wanted, len(fields))
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, ` "`) // spreadsheets add quotes
	}
	p := Puzzle{ID: fields[0], Board: shape.NewBoard(gomoku.Size, false)}
	switch strings.ToLower(fields[1]) {
	case "b", "black":
	case "w", "white":
		p.Attacker = gomoku.White
	default:
		return p, fmt.Errorf("the attacker cannot be %.20q: want b or w", fields[1])
	}
	for side, stones := range fields[3:] {
		for name := range strings.FieldsSeq(strings.ReplaceAll(stones, ",", " ")) {
			square, err := gomoku.ParseSquare(name, gomoku.Size)
			switch {
			case err != nil:
				return p, err
			case !p.Board.Empty().Has(square):
				return p, fmt.Errorf("%v is occupied twice", square)
			case p.Board.Fives(gomoku.Side(side)).Has(square):
				return p, errors.New("the game is over already: there are five in a row")
			}
			p.Board.Place(gomoku.Side(side), square)
		}
	}
	return p, nil
}
