package prose

import (
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/present/report/typeset"
)

// Kind is the type of a [Block].
type Kind uint8

// The kinds of block.
const (
	Paragraph  Kind = iota
	Section         // "# title"
	Subsection      // "## title", or any deeper
	Item            // a paragraph in a list
	Listing
	Directive // "@verb name caption"
	Table
)

// Block is a paragraph, a heading, or the like.
type Block struct {
	Kind Kind
	// Spans is the text, or a directive's caption.
	Spans []typeset.Span
	// Marker is the bullet or number of an item's first paragraph, and Depth counts the lists around it.
	Marker string
	Depth  int
	// Code is a listing's lines.
	Code []string
	// Verb and Name are a directive's first two words.
	Verb, Name string
	Table      typeset.Table

	lines []line
}

// Place returns "file:line" for the first line of the block that holds text,
// or for its very first if none does.
func (b Block) Place(text string) string {
	l := b.lines[max(0, slices.IndexFunc(b.lines, func(l line) bool { return strings.Contains(l.text, text) }))]
	return fmt.Sprintf("%s:%d", l.file, l.number)
}
