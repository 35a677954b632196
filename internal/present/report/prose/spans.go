package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"darkchess/internal/present/report/typeset"
)

// styleMarks holds the marks around each style, the longest first.
var styleMarks = []struct {
	mark  string
	style typeset.Style
}{{"**", typeset.Bold}, {"*", typeset.Italic}, {"`", typeset.Code}}

// spanParser reads the styles within a block. The innermost one shows.
type spanParser struct {
	spans []typeset.Span
	open  []openStyle
}

type openStyle struct {
	style typeset.Style
	mark  string
	line  line
}

func parseSpans(lines []line) ([]typeset.Span, error) {
	var p spanParser
	for i, l := range lines {
		// Chinese runs on over a line break without a space.
		if first, _ := utf8.DecodeRuneInString(l.text); i > 0 && !unicode.Is(unicode.Han, first) {
			p.add(" ")
		}
		for at := 0; at < len(l.text); {
			at += p.step(l, at)
		}
	}
	if len(p.open) > 0 {
		last := p.open[len(p.open)-1]
		return nil, last.line.errorf("this %s is never closed; write \\%c for a plain one", last.mark, last.mark[0])
	}
	return p.spans, nil
}

func (p *spanParser) style() typeset.Style {
	if len(p.open) == 0 {
		return typeset.Plain
	}
	return p.open[len(p.open)-1].style
}

func (p *spanParser) add(text string) {
	if last := len(p.spans) - 1; last >= 0 && p.spans[last].Style == p.style() {
		p.spans[last].Text += text
	} else {
		p.spans = append(p.spans, typeset.Span{Text: text, Style: p.style()})
	}
}

// step reads one value, escape, mark or stretch of text, and returns its length.
func (p *spanParser) step(l line, at int) int {
	rest := l.text[at:]
	inCode := p.style() == typeset.Code
	switch {
	case rest[0] == openQuote:
		value, _, _ := strings.Cut(rest, string(closeQuote))
		p.add(value[1:])
		return len(value) + 1
	case !inCode && rest[0] == '\\' && len(rest) > 1 && strings.ContainsRune("\\*`#@-", rune(rest[1])):
		p.add(rest[1:2])
		return 2
	}
	for _, m := range styleMarks {
		if !strings.HasPrefix(rest, m.mark) {
			continue
		}
		if p.style() == m.style {
			p.open = p.open[:len(p.open)-1]
			return len(m.mark)
		}
		if !inCode && (m.style == typeset.Code || opensEmphasis(l.text[:at], rest[len(m.mark):])) {
			p.open = append(p.open, openStyle{m.style, m.mark, l})
			return len(m.mark)
		}
	}
	length := 1 + strings.IndexAny(rest[1:]+"*", "\\*`"+string(openQuote))
	p.add(unquoter.Replace(rest[:length]))
	return length
}

// opensEmphasis tells a star that begins a word from one in "r*n" or "a * b".
func opensEmphasis(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	isOperand := previous < utf8.RuneSelf && (unicode.IsLetter(previous) || unicode.IsDigit(previous) || previous == ')')
	return !isOperand && after != "" && after[0] != ' '
}
