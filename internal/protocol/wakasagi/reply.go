package wakasagi

import (
	"errors"
	"fmt"
	"strings"

	"darkchess/cdc"
)

// Reply returns an engine's line for a move: "MOVE A1 B1" or "FLIP D2".
func Reply(move cdc.Move) string {
	if move.IsFlip() {
		return "FLIP " + squareName(move.To())
	}
	return "MOVE " + squareName(move.From()) + " " + squareName(move.To())
}

// ParseReply is the inverse of [Reply]. Like the course's referee, it ignores any further words.
func ParseReply(text string) (cdc.Move, error) {
	var from, to string
	switch words := strings.Fields(text); {
	case len(words) >= 2 && words[0] == "FLIP":
		from, to = words[1], words[1]
	case len(words) >= 3 && words[0] == "MOVE":
		from, to = words[1], words[2]
	default:
		return 0, errors.New("want a line such as MOVE A1 B1 or FLIP D2")
	}
	origin, err := parseSquare(from)
	if err != nil {
		return 0, err
	}
	target, err := parseSquare(to)
	return cdc.NewMove(origin, target), err
}

func squareName(s cdc.Square) string { return fmt.Sprintf("%c%d", 'A'+s.Rank(), 1+s.File()) }

func parseSquare(name string) (cdc.Square, error) {
	if len(name) != 2 || name[0]-'A' >= cdc.NumRanks || name[1]-'1' >= cdc.NumFiles {
		return 0, fmt.Errorf("%.20q is not a square: want A1 to H4", name)
	}
	return cdc.NewSquare(int(name[1]-'1'), int(name[0]-'A')), nil
}
