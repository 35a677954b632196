package platform

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// The words that begin a message. The first two are also the agent's replies.
const (
	StartWord = "/start"
	TurnWord  = "/turn"
	moveWord  = "/move"
	flipWord  = "/flip"
)

// codeLetters holds each piece's letter at its code.
const codeLetters = "-KGMRNCPXkgmrncp"

func codeOf(piece cdc.Piece) int { return strings.Index(codeLetters, piece.String()) }

func pieceWithCode(code int) (cdc.Piece, error) {
	if code < 0 || code >= len(codeLetters) {
		return cdc.Empty, fmt.Errorf("%d is no piece's code", code)
	}
	return cdc.ParsePiece(codeLetters[code : code+1])
}

// StartMessage sets up a game's current position, with the plies that led to it.
func StartMessage(game *cdc.Game, left time.Duration) string {
	position := game.Position()
	var fields []string
	for _, piece := range position.Setup().Squares {
		fields = append(fields, strconv.Itoa(codeOf(piece)))
	}
	for _, count := range material.LivingIn(position).Counts() {
		fields = append(fields, strconv.Itoa(count))
	}
	fields = append(fields, strconv.Itoa(game.Len()))
	for i := range game.Len() {
		if ply := game.Ply(i); ply.Move.IsFlip() {
			fields = append(fields, fmt.Sprintf("%2d_%2d", ply.Move.To(), codeOf(ply.Revealed)))
		} else {
			fields = append(fields, fmt.Sprintf("%2d-%2d", ply.Move.From(), ply.Move.To()))
		}
	}
	return fmt.Sprintf("%s_%s,%d", StartWord, strings.Join(fields, ","), left.Milliseconds())
}

// TurnMessage tells an agent whether it plays next, and its colour.
func TurnMessage(first bool, color cdc.Color) string {
	if first {
		return fmt.Sprintf("%s 1 %d", TurnWord, color)
	}
	return fmt.Sprintf("%s 0 %d", TurnWord, color)
}

// MoveMessage is an agent's move or flip.
func MoveMessage(move cdc.Move) string {
	from, to := move.From(), move.To()
	if move.IsFlip() {
		return fmt.Sprintf("%s %d %d", flipWord, to.File(), to.Rank())
	}
	return fmt.Sprintf("%s %d %d %d %d", moveWord, from.File(), from.Rank(), to.File(), to.Rank())
}

// PlyMessage tells an agent of a ply, and of its own time.
func PlyMessage(ply cdc.Ply, left time.Duration) string {
	if ply.Move.IsFlip() {
		return fmt.Sprint(MoveMessage(ply.Move), " ", codeOf(ply.Revealed), " ", left.Milliseconds())
	}
	return fmt.Sprint(MoveMessage(ply.Move), " ", left.Milliseconds())
}

// IsMove reports whether a message is meant as a move or a flip.
func IsMove(text string) bool {
	return strings.HasPrefix(text, moveWord) || strings.HasPrefix(text, flipWord)
}

// ParseMove reads the move in a message for which [IsMove] holds, and returns the numbers after it.
func ParseMove(text string) (move cdc.Move, rest []int, err error) {
	if rest, err = parseNumbers(strings.Fields(text[len(moveWord):])); err != nil {
		return 0, nil, err
	}
	squares := make([]cdc.Square, 2)
	if strings.HasPrefix(text, flipWord) {
		squares = squares[:1]
	}
	for i := range squares {
		if len(rest) < 2 || uint(rest[0]) >= cdc.NumFiles || uint(rest[1]) >= cdc.NumRanks {
			return 0, nil, errors.New("want each square as a file from 0 to 3 and a rank from 0 to 7")
		}
		squares[i], rest = cdc.NewSquare(rest[0], rest[1]), rest[2:]
	}
	if len(squares) == 2 && squares[0] == squares[1] {
		return 0, nil, errors.New("a move needs two different squares")
	}
	return cdc.NewMove(squares[0], squares[len(squares)-1]), rest, nil
}

// parsePly is the inverse of [PlyMessage].
func parsePly(text string) (ply cdc.Ply, left time.Duration, err error) {
	var rest []int
	if ply.Move, rest, err = ParseMove(text); err == nil && ply.Move.IsFlip() && len(rest) > 0 {
		ply.Revealed, err = pieceWithCode(rest[0])
		rest = rest[1:]
	}
	if err != nil || len(rest) == 0 {
		return ply, 0, cmp.Or(err, errors.New("it ends too soon"))
	}
	return ply, time.Duration(rest[0]) * time.Millisecond, nil
}

// parseNumbers allows for the spaces and NULs that C programs pad with.
func parseNumbers(fields []string) ([]int, error) {
	numbers := make([]int, len(fields))
	for i, field := range fields {
		number, err := strconv.ParseInt(strings.Trim(field, " \x00"), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a number", field)
		}
		numbers[i] = int(number)
	}
	return numbers, nil
}
