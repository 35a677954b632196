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
	Subsection      // "## title"
	Item            // "- text"
	Listing         // lines between two of "```"
	Directive       // "@verb name caption"
)

// Block is a paragraph, a heading, or the like.
type Block struct {
	Kind Kind
	// Spans is the text, or a directive's caption.
	Spans []typeset.Span
	// Code is a listing's lines.
	Code []string
	// Verb and Name are a directive's first two words.
	Verb, Name string

	lines []line
}

// Place returns "file:line" for the first line of the block that holds text,
// or for its very first if none does.
func (b Block) Place(text string) string {
	l := b.lines[max(0, slices.IndexFunc(b.lines, func(l line) bool { return strings.Contains(l.text, text) }))]
	return fmt.Sprintf("%s:%d", l.file, l.number)
}

const fence = "```"

// classify returns the kind of block that a line begins, and its text.
func classify(text string) (Kind, string) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, fence) {
		return Listing, ""
	}
	if rest, found := strings.CutPrefix(text, "@"); found {
		return Directive, rest
	}
	switch first, rest := cutWord(text); first {
	case "#":
		return Section, rest
	case "##", "###":
		return Subsection, rest
	case "-", "*", "•":
		return Item, rest
	}
	return Paragraph, text
}

func cutWord(text string) (first, rest string) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return "", ""
	}
	return words[0], strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), words[0]))
}

func parseBlocks(lines []line) ([]Block, error) {
	var blocks []Block
	for len(lines) > 0 {
		if strings.TrimSpace(lines[0].text) == "" {
			lines = lines[1:]
			continue
		}
		parse := parseText
		if kind, _ := classify(lines[0].text); kind == Listing {
			parse = parseListing
		}
		block, err := parse(lines)
		if err != nil {
			return nil, err
		}
		blocks, lines = append(blocks, block), lines[len(block.lines):]
	}
	return blocks, nil
}

func parseListing(lines []line) (Block, error) {
	block := Block{Kind: Listing}
	for i, l := range lines[1:] {
		if strings.TrimSpace(l.text) == fence {
			block.lines = lines[:i+2]
			return block, nil
		}
		block.Code = append(block.Code, strings.TrimRight(unquoter.Replace(l.text), " \t"))
	}
	return block, lines[0].errorf("this %s is never closed by another", fence)
}

// parseText reads a heading, or any other block up to a blank line or the next block.
func parseText(lines []line) (Block, error) {
	var block Block
	text := []line{lines[0]}
	block.Kind, text[0].text = classify(lines[0].text)
	if block.Kind == Directive {
		block.Verb, text[0].text = cutWord(text[0].text)
		if block.Name, text[0].text = cutName(text[0].text); block.Name == "" {
			return block, lines[0].errorf("@%s needs a name after it, as in @figure c; write \\@ for a plain @", block.Verb)
		}
	}
	for _, l := range lines[1:] {
		kind, rest := classify(l.text)
		if kind != Paragraph || rest == "" || block.Kind == Section || block.Kind == Subsection {
			break
		}
		l.text = rest
		text = append(text, l)
	}
	block.lines = lines[:len(text)]
	var err error
	block.Spans, err = parseSpans(text)
	return block, err
}

// cutName is cutWord, except that a computed name may hold spaces.
func cutName(text string) (name, rest string) {
	if strings.HasPrefix(text, string(openQuote)) {
		name, rest, _ = strings.Cut(text, string(closeQuote))
	} else {
		name, rest = cutWord(text)
	}
	return unquoter.Replace(name), strings.TrimSpace(rest)
}
