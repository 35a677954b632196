package record

import (
	"fmt"
	"regexp"
	"strings"

	"darkchess/cdc"
)

// spellings lists, for each content of a square, the characters that stand for it.
var spellings = [...]string{
	"K帥帅", "G仕", "M相", "R俥伡", "N傌㐷", "C炮", "P兵",
	"k將将", "g士", "m象", "r車车", "n馬马", "c包砲", "p卒",
	cdc.Empty:    "-._·・。空",
	cdc.FaceDown: "Xx×暗",
}

func parsePiece(r rune) (cdc.Piece, error) {
	for piece, characters := range spellings {
		if strings.ContainsRune(characters, r) {
			return cdc.Piece(piece), nil
		}
	}
	return cdc.Empty, fmt.Errorf("%q is not a piece: want KGMRNCP for red, kgmrncp for black, - or X", r)
}

// withoutSeparators drops what people put between and around squares.
func withoutSeparators(text string) string {
	return strings.Map(func(r rune) rune {
		if boxDrawing := '─' <= r && r <= '╿'; boxDrawing || strings.ContainsRune(` |,;、/[]"`, r) {
			return -1
		}
		return r
	}, text)
}

func parseSquares(text string) ([]cdc.Piece, error) {
	var squares []cdc.Piece
	for _, r := range withoutSeparators(text) {
		piece, err := parsePiece(r)
		if err != nil {
			return nil, err
		}
		squares = append(squares, piece)
	}
	return squares, nil
}

// row is one line of a diagram.
type row struct {
	line    int
	label   int // the rank written beside it, or 0
	squares []cdc.Piece
}

var (
	// A full stop belongs to the label only before a space: "8.KGM" starts empty.
	leftLabel  = regexp.MustCompile(`^[|│"\[<( ]*([1-8])(?:[:)>]|\. )?`)
	rightLabel = regexp.MustCompile(`[<(]?([1-8])[|│"\]>) ]*$`)
)

// parseRow reads a row of any width.
func parseRow(l line) (row, error) {
	r, text := row{line: l.number}, l.text
	for _, pattern := range []*regexp.Regexp{leftLabel, rightLabel} {
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		label := int(match[1][0] - '0')
		if r.label != 0 && r.label != label {
			return r, fmt.Errorf("the row is labelled both %d and %d", r.label, label)
		}
		r.label, text = label, pattern.ReplaceAllString(text, "")
	}
	var err error
	r.squares, err = parseSquares(text)
	return r, err
}

// mostlySquares reports whether a line that is no row looks like a mistyped one.
func mostlySquares(text string) bool {
	balance := 0
	for _, r := range withoutSeparators(leftLabel.ReplaceAllString(text, "")) {
		if _, err := parsePiece(r); err == nil {
			balance++
		} else {
			balance--
		}
	}
	return balance >= 0
}

// isFrame reports whether a line is only decoration. Four dashes are an empty row.
func isFrame(text string) bool {
	marks := withoutSeparators(text)
	if strings.Trim(marks, "-") == "" {
		return marks == "" || len(marks) != cdc.NumFiles && strings.Contains(text, "---")
	}
	return strings.Trim(marks, "-+=:*`~") == ""
}

var oneLineBoard = regexp.MustCompile(`^(.{16,}?)(?: +(?i:(r|b|\?|red|black))(?: +\d+)*)?$`)

// parseOneLine reads the squares and the side, if any, of a board on one line.
// Numbers may follow, as they do in a table of perft counts.
func parseOneLine(text string) (squares []cdc.Piece, side string, ok bool) {
	match := oneLineBoard.FindStringSubmatch(text)
	if match == nil {
		return nil, "", false
	}
	squares, err := parseSquares(match[1])
	return squares, strings.ToLower(match[2]), err == nil && len(squares) >= cdc.NumSquares/2
}
