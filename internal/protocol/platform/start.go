package platform

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"darkchess/cdc"
)

// CourseClock is each side's time for a game.
const CourseClock = 900 * time.Second

// start is what the first message says. It names no side to move.
type start struct {
	setup   cdc.Setup
	history []string
	left    time.Duration
}

func parseStart(text string) (start, error) {
	const counted = cdc.NumSquares + cdc.NumPieces // the fields before the history's length
	fields := strings.Split(text[min(len(text), len(StartWord)+1):], ",")
	if len(fields) <= counted {
		return start{}, fmt.Errorf("it has %d fields, and needs at least %d", len(fields), counted+1)
	}
	numbers, err := parseNumbers(fields[:counted+1])
	if err != nil {
		return start{}, err
	}
	s, plies, rest := start{left: CourseClock}, numbers[counted], fields[counted+1:]
	copy(s.setup.Hidden[:], numbers[cdc.NumSquares:]) // the living, until those on show are taken off
	for square := range s.setup.Squares {
		piece, err := pieceWithCode(numbers[square])
		if err != nil {
			return start{}, err
		}
		if s.setup.Squares[square] = piece; piece.FaceUp() {
			s.setup.Hidden[piece]--
		}
	}
	if plies < 0 || plies > len(rest) {
		return start{}, fmt.Errorf("it does not hold a history of %d plies", plies)
	}
	s.history = rest[:plies]
	if numbers, err = parseNumbers(rest[plies:]); len(numbers) > 0 {
		s.left = time.Duration(numbers[0]) * time.Millisecond
	}
	return s, err
}

// game returns the game with a side to move, which may be undecided. The history
// does not say which moves captured, so its repetitions and its quiet count are
// known only if it leads from the usual start to the position.
func (s start) game(turn cdc.Color, rules cdc.Rules) (*cdc.Game, error) {
	replay := cdc.NewGame(cdc.Initial(), rules)
	for _, field := range s.history {
		if ply, err := parseHistoryField(field); err != nil || replay.Play(ply) != nil {
			break
		}
	}
	reached := replay.Position().Setup()
	if reached.Squares == s.setup.Squares && reached.Hidden == s.setup.Hidden && (turn == cdc.NoColor || turn == reached.Turn) {
		return replay, nil
	}
	s.setup.Turn = turn
	position, err := cdc.NewPosition(s.setup)
	return cdc.NewGame(position, rules), err
}

// parseHistoryField reads " 5- 9", a move between two squares, or " 5_10", a flip and its piece.
func parseHistoryField(field string) (cdc.Ply, error) {
	numbers, err := parseNumbers(strings.FieldsFunc(field, func(r rune) bool { return r == '-' || r == '_' }))
	if err != nil || len(numbers) != 2 || max(numbers[0], numbers[1]) >= cdc.NumSquares {
		return cdc.Ply{}, errors.New("not a ply")
	}
	if strings.Contains(field, "_") {
		piece, err := pieceWithCode(numbers[1])
		return cdc.NewFlip(cdc.Square(numbers[0]), piece), err
	}
	return cdc.Ply{Move: cdc.NewMove(cdc.Square(numbers[0]), cdc.Square(numbers[1]))}, nil
}
