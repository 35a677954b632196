package solver

import (
	"errors"
	"fmt"
	"strings"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// Puzzle is a position with the attacker to move.
type Puzzle struct {
	ID       string
	Board    *shape.Board
	Attacker rules.Side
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
	if label := stoneNames(fields[2]); len(fields) < wanted && len(label) > 0 {
		if _, err := rules.ParseSquare(label[0], rules.Size); err == nil {
			return Puzzle{}, errors.New("the third of four fields holds stones: put a label, which may be empty, before the black stones")
		}
	}
	p := Puzzle{ID: fields[0], Board: shape.NewBoard(rules.Size, false)}
	switch strings.ToLower(fields[1]) {
	case "b", "black":
	case "w", "white":
		p.Attacker = rules.White
	default:
		return p, fmt.Errorf("the attacker cannot be %.20q: want b or w", fields[1])
	}
	for side, stones := range fields[3:] {
		for _, name := range stoneNames(stones) {
			square, err := rules.ParseSquare(name, rules.Size)
			switch {
			case err != nil:
				return p, err
			case !p.Board.Empty().Has(square):
				return p, fmt.Errorf("%v is occupied twice", square)
			case p.Board.Fives(rules.Side(side)).Has(square):
				return p, errors.New("the game is over already: there are five in a row")
			}
			p.Board.Place(rules.Side(side), square)
		}
	}
	return p, nil
}

func stoneNames(field string) []string { return strings.Fields(strings.ReplaceAll(field, ",", " ")) }
