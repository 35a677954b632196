package record

import (
	"regexp"
	"strings"
	"unicode"

	"darkchess/cdc"
)

// logWatch reads what follows the timestamps. That is an engine's log, which may draw
// boards of its own, unless someone has pasted a second board there.
type logWatch struct {
	// window is how many lines are watched for a board, and lines how many have been.
	window, lines int
	// rowLine is the number of the line before, if that was a row.
	rowLine int
}

// newLogWatch watches the more lines, the less the file so far looks like a game that was played.
func newLogWatch(hasPlies, hasResult bool) logWatch {
	const roomForHeadings = 8
	switch {
	case hasResult:
		return logWatch{window: 1}
	case hasPlies:
		return logWatch{window: roomForHeadings}
	}
	return logWatch{window: MaxSize}
}

var (
	// serverLog matches the server's index of the log, "# 17 37 67 ...", or an engine's reply, "=1 MyAI".
	serverLog  = regexp.MustCompile(`^(?:# (?:\d+ \d|#)|=\d)`)
	firstMover = regexp.MustCompile(`^\* first [012]\b`)
)

// see takes the log's next line. A single row amid a log is chance, but two together are not.
func (w *logWatch) see(number int, raw string) error {
	if strings.HasPrefix(raw, "* ") && firstMover.MatchString(raw) {
		return errorAt(number, "a second game: a file holds one")
	}
	if w.lines >= w.window {
		return nil
	}
	if serverLog.MatchString(raw) {
		w.window = 0
		return nil
	}
	squares, isRow := squaresInLog(raw)
	switch {
	case squares == 0 && !strings.ContainsFunc(raw, unicode.IsLetter) && !strings.ContainsFunc(raw, unicode.IsDigit):
		return nil // a frame
	case w.lines == 0 && isFileLabels(strings.ToLower(withoutSeparators(raw))):
		return nil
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
