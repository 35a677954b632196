// Package printable keeps users' text from steering a terminal or breaking a table.
package printable

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Text returns text as it is, or in quotes with escapes if it holds a tab, a
// line break or another character that does not print.
func Text(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Cell keeps a spreadsheet from running a CSV value as a formula.
func Cell(value string) string {
	if rest := strings.TrimLeftFunc(value, unicode.IsSpace); rest != "" && strings.ContainsRune("=+-@", rune(rest[0])) {
		return "'" + value
	}
	return value
}

var decimal = regexp.MustCompile(`^[-+]?\d*\.?\d+([eE][-+]?\d+)?$`)

// Value is [Cell], but leaves a number its sign.
func Value(value string) string {
	if decimal.MatchString(value) {
		return value
	}
	return Cell(value)
}

// Count returns "1 game" or "2 games".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
