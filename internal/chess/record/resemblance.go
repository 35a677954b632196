package record

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"darkchess/cdc"
)

// Titles are free text, and are skipped. This file tells them from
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

// isProse reports whether a line that is no row was never meant for one either.
func isProse(text string) bool {
	marks := []rune(withoutSeparators(leftLabel.ReplaceAllString(text, "")))
	return len(marks) > cdc.NumFiles+1 && countStrays(string(marks[:cdc.NumFiles])) > 0 && resemblanceOf(text) != certain
}

// countsEmptySquares reports whether a line holds a board in the style of FEN, such as
// "k7/1G6/8/6Kp". A few of its rows may be mistyped.
func countsEmptySquares(text string) bool {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r != '/' && isSeparator(r) }) {
		rowsOfWidth := map[int]int{}
		for _, group := range strings.Split(word, "/") {
			width := 0
			for _, r := range group {
				if width++; '1' <= r && r <= '8' {
					width += int(r - '1')
				}
			}
			rowsOfWidth[width]++
		}
		if strings.ContainsAny(word, "12345678") && (rowsOfWidth[cdc.NumRanks] >= cdc.NumFiles-1 || rowsOfWidth[cdc.NumFiles] >= cdc.NumRanks-2) {
			return true
		}
	}
	return false
}
