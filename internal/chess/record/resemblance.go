package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"darkchess/cdc"
)

// Titles and engine logs are free text, and are skipped. This file tells them from
// what resembles a board, which never is.

func isPiece(r rune) bool {
	_, ok := pieceOf(r)
	return ok
}

func isFaceUpOrDown(r rune) bool {
	piece, ok := pieceOf(r)
	return ok && piece != cdc.Empty
}

// countStrays counts the characters that stand for no square.
func countStrays(marks string) (strays int) {
	for _, r := range marks {
		if !isPiece(r) {
			strays++
		}
	}
	return strays
}

// resemblance is how much a line above the board looks like a mistyped row.
type resemblance uint8

const (
	unlike resemblance = iota
	// possible is a word such as "Camp", which is a row only if the board lacks one.
	possible
	certain
)

var betweenDashes = regexp.MustCompile(`^--+ \S+ --+$`)

func resemblanceOf(text string) resemblance {
	text = rightLabel.ReplaceAllString(leftLabel.ReplaceAllString(text, ""), "")
	marks := withoutSeparators(text)
	length, strays := utf8.RuneCountInString(marks), countStrays(marks)
	spaced := len(strings.FieldsFunc(text, isSeparator)) == length
	hasEmpty := strings.ContainsAny(marks, spellings[cdc.Empty])
	isWord := strings.ContainsAny(marks, "aeiouAEIOU") && (length < cdc.NumFiles || !hasEmpty)
	switch {
	case length < 2 || 2*strays > length || marks == "--":
		return unlike
	case length < cdc.NumFiles && !spaced && !hasEmpty, betweenDashes.MatchString(text): // "帥對將", "-- A --"
		return possible
	case strays == 0, length >= 3 && spaced, length >= 3 && strays == 1 && !isWord:
		return certain
	case length >= cdc.NumSquares && strays <= 2 && strings.ContainsFunc(marks, isFaceUpOrDown): // a board on one line, and its side
		return certain
	}
	return possible
}

// logWatch finds a second board behind the timestamps.
type logWatch struct {
	lines int
	// rowLine is the number of the line before, if that was a row.
	rowLine int
}

// openingLines is room for a second board's headings.
const openingLines = 8

// see takes the log's next line. An engine may print boards as it plays, so in the log of a game only
// the opening is watched. A single row amid a log is chance, but two together are not.
func (w *logWatch) see(number int, raw string, isGame bool) error {
	if isGame && w.lines >= openingLines {
		return nil
	}
	squares, isRow := squaresInLog(raw)
	switch {
	case squares == 0 && !strings.ContainsFunc(raw, unicode.IsLetter) && !strings.ContainsFunc(raw, unicode.IsDigit):
		return nil // a frame
	case isRow && w.rowLine != 0:
		return errorAt(w.rowLine, "%w", errSecondBoard)
	case isRow && (w.lines == 0 || squares >= cdc.NumSquares/2):
		return errorAt(number, "%w", errSecondBoard)
	}
	if w.lines, w.rowLine = w.lines+1, 0; isRow {
		w.rowLine = number
	}
	return nil
}

// squaresInLog counts a line's squares, and reports whether it holds little else. A log
// is long, so this gives up early and uses no pattern.
func squaresInLog(raw string) (squares int, isRow bool) {
	const labels = 2
	if len(raw) > maxLineLength {
		return 0, false
	}
	strays, delimiters, onlyDashes := 0, 0, true
	for _, r := range raw {
		if strings.ContainsRune(sheetDelimiters, r) {
			delimiters++
		}
		switch r = plainRune(r); {
		case isPiece(r):
			squares, onlyDashes = squares+1, onlyDashes && r == '-'
		case isSeparator(r) || unicode.IsDigit(r) || strings.ContainsRune("*+:()<>?", r):
		case squares >= cdc.NumSquares-1:
			return squares, !onlyDashes // the side may follow
		default:
			if strays++; strays > labels || !isFileLabel(r) {
				return 0, false
			}
		}
	}
	if onlyDashes && squares != cdc.NumFiles {
		return 0, false
	}
	return squares, squares >= cdc.NumFiles || squares > 0 && delimiters >= cdc.NumFiles-1
}
