package record

import (
	"regexp"
	"strings"
	"unicode"
)

// line is one line of a file.
type line struct {
	number int
	// starred marks the course's layout, whose lines begin with "*".
	starred bool
	// verbatim is the text after the star, for names and results.
	verbatim string
	// text is verbatim in plain characters, without its comment.
	text string
}

var comment = regexp.MustCompile(`(#|//|^[;%]| ;).*`)

func newLine(number int, raw string) line {
	verbatim, starred := strings.CutPrefix(strings.TrimFunc(raw, isBlank), "*")
	verbatim = strings.TrimFunc(verbatim, isBlank)
	text := strings.ReplaceAll(strings.Map(plainRune, verbatim), "…", "...")
	if strings.HasPrefix(text, "'-") { // the apostrophe kept a spreadsheet from seeing a formula
		text = text[1:]
	}
	return line{number, starred, verbatim, strings.TrimSpace(comment.ReplaceAllString(text, ""))}
}

// isBlank reports whether r leaves no mark, as a byte-order mark does not.
func isBlank(r rune) bool {
	const endOfFileOnDOS = 0x1a
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == endOfFileOnDOS
}

// isUndecoded reports whether r stands for a byte that is no part of UTF-8 text.
func isUndecoded(r rune) bool { return r == unicode.ReplacementChar || r < '\t' }

// plainRune undoes what Chinese input methods and word processors do to ASCII.
func plainRune(r rune) rune {
	switch {
	case isBlank(r):
		return ' '
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	}
	return r
}
