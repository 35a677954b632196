// Package wakasagi is the course's protocol since 2025. An engine gets a line for each
// ply, with the board and no history, and answers with one line if it is to move.
//
// The course lays the board on its side: its files A to H are our ranks 1 to 8, and its
// ranks 1 to 4 are our files a to d.
package wakasagi

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// Line is what a referee sends, such as "a???????/????????/????????/???????? b 600000 598312.5".
type Line struct {
	Squares [cdc.NumSquares]cdc.Piece
	// Turn is red before the first flip, whatever that will show.
	Turn cdc.Color
	// Left is each colour's time, if the line is Timed.
	Left  [2]time.Duration
	Timed bool
	// Waiting marks the line for the side that is not to move, which must not answer.
	Waiting bool
}

const (
	// letters are indexed by [cdc.Piece]. Capitals are black, and an empty square has no letter.
	letters = "kaerncpKAERNCP ?"
	// waitingTime stands for both times in a waiting line.
	waitingTime = -9999
)

// NewLine returns the line that shows a position, with no times.
func NewLine(position cdc.Position) Line {
	line := Line{Squares: position.Setup().Squares}
	if position.Turn() == cdc.Black {
		line.Turn = cdc.Black
	}
	return line
}

func (l Line) shows(position cdc.Position) bool {
	other := NewLine(position)
	return l.Squares == other.Squares && l.Turn == other.Turn
}

// String returns the line as it is sent, with times in whole milliseconds.
func (l Line) String() string {
	rows := make([]string, cdc.NumFiles)
	for file := range rows {
		for rank := range cdc.NumRanks {
			rows[file] += string(letters[l.Squares[cdc.NewSquare(file, rank)]])
		}
		for empty := cdc.NumRanks; empty > 0; empty-- {
			rows[file] = strings.ReplaceAll(rows[file], strings.Repeat(" ", empty), strconv.Itoa(empty))
		}
	}
	text := strings.Join(rows, "/") + " " + l.Turn.String()[:1]
	switch {
	case l.Waiting:
		return fmt.Sprintf("%s %d %d", text, waitingTime, waitingTime)
	case l.Timed:
		return fmt.Sprintf("%s %d %d", text, max(0, l.Left[cdc.Red].Milliseconds()), max(0, l.Left[cdc.Black].Milliseconds()))
	}
	return text
}

// ParseLine is the inverse of [Line.String]. It does not count the pieces.
func ParseLine(text string) (line Line, err error) {
	words := strings.Fields(text)
	if len(words) != 2 && len(words) != 4 {
		return Line{}, errors.New("want a board, the side to move, and either two times or none")
	}
	rows := strings.Split(words[0], "/")
	if len(rows) != cdc.NumFiles {
		return Line{}, fmt.Errorf("want a board of %d ranks, with / between them", cdc.NumFiles)
	}
	for file, row := range rows {
		pieces, err := parseRow(row)
		if err != nil {
			return Line{}, fmt.Errorf("rank %d: %w", file+1, err)
		}
		for rank, piece := range pieces {
			line.Squares[cdc.NewSquare(file, rank)] = piece
		}
	}
	if words[1] == "b" {
		line.Turn = cdc.Black
	} else if words[1] != "r" {
		return Line{}, fmt.Errorf("%.20q is no side to move: want r or b", words[1])
	}
	return line, line.parseTimes(words[2:])
}

func parseRow(row string) (pieces []cdc.Piece, err error) {
	for _, letter := range row {
		switch piece := strings.IndexRune(letters, letter); {
		case '1' <= letter && letter <= '0'+cdc.NumRanks:
			for range letter - '0' {
				pieces = append(pieces, cdc.Empty)
			}
		case piece < 0:
			return nil, fmt.Errorf("%q is no piece: want one of KAERNCP in either case, ? or a digit from 1 to 8", letter)
		default:
			pieces = append(pieces, cdc.Piece(piece))
		}
	}
	if len(pieces) != cdc.NumRanks {
		return nil, fmt.Errorf("it has %d squares, not %d", len(pieces), cdc.NumRanks)
	}
	return pieces, nil
}

func (l *Line) parseTimes(words []string) error {
	waiting := 0
	for side, word := range words {
		ms, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(ms) {
			return fmt.Errorf("%.20q is no time in milliseconds", word)
		}
		if ms == waitingTime {
			waiting++
		}
		// The course's script lets a clock run a little below zero, and still wants a move.
		l.Left[side] = time.Duration(min(max(0, ms), float64(protocol.MaxTime.Milliseconds())) * float64(time.Millisecond))
	}
	l.Waiting = waiting == len(l.Left)
	l.Timed = len(words) > 0 && !l.Waiting
	return nil
}
