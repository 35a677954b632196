package record

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"darkchess/cdc"
)

// spellings lists, for each content of a square, the characters that stand for it.
var spellings = [...]string{
	"K帥帅", "G仕", "M相", "R俥伡", "N傌㐷", "C炮", "P兵",
	"k將将", "g士", "m象", "r車车", "n馬马", "c包砲", "p卒",
	cdc.Empty:    "-._·・。空",
	cdc.FaceDown: "Xx×暗",
}

func pieceOf(r rune) (cdc.Piece, bool) {
	for piece, characters := range spellings {
		if strings.ContainsRune(characters, r) {
			return cdc.Piece(piece), true
		}
	}
	return cdc.Empty, false
}

// isSeparator reports whether r is what people put between and around squares.
func isSeparator(r rune) bool {
	boxDrawing := '─' <= r && r <= '╿'
	return boxDrawing || strings.ContainsRune(` |,;、/[]"`, r)
}

func withoutSeparators(text string) string {
	return strings.Join(strings.FieldsFunc(text, isSeparator), "")
}

// ParseSquares reads the contents of squares, in any spelling that a board may use.
func ParseSquares(text string) ([]cdc.Piece, error) {
	return parseSquares(strings.Map(plainRune, text))
}

func parseSquares(text string) ([]cdc.Piece, error) {
	var squares []cdc.Piece
	for _, r := range withoutSeparators(text) {
		piece, ok := pieceOf(r)
		if !ok {
			return nil, fmt.Errorf("%q is not a piece: want KGMRNCP for red, kgmrncp for black, - or X", r)
		}
		squares = append(squares, piece)
	}
	return squares, nil
}

// row is one line of a diagram.
type row struct {
	line  int
	label int // the rank or file written beside it, from 1, or 0
	// bare marks a row that is its squares and nothing else, such as "KG--".
	bare    bool
	squares []cdc.Piece
}

var (
	// A full stop belongs to the label only before a space: "8.KGM" starts empty.
	leftLabel  = regexp.MustCompile(`^[|│,;"\[<( ]*([1-8])(?:[:)>]|\. )?`)
	rightLabel = regexp.MustCompile(`[<(]?([1-8])[|│,;"\]>) ]*$`)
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
	r.bare = len(r.squares) == utf8.RuneCountInString(l.text)
	return r, err
}

// isFrame reports whether a line is only decoration. Four dashes are an empty row.
func isFrame(text string) bool {
	marks := withoutSeparators(text)
	if strings.Trim(marks, "-") == "" {
		return marks == "" || len(marks) != cdc.NumFiles && strings.Contains(text, "---")
	}
	return strings.Trim(marks, "-+=:*`~") == ""
}

func isFileLabels(marks string) bool { return marks == "abcd" || marks == "dcba" }
func isRankLabels(marks string) bool { return marks == "12345678" || marks == "87654321" }
