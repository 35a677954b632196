package typeset

import (
	"image/color"
	"strings"
	"unicode"
)

// word is a stretch of text in one font that a line does not break.
type word struct {
	text  string
	font  font
	width float64
	// gap is the space before the word, unless it starts a line.
	gap float64
	// glued forbids a break before the word.
	glued bool
	// last forces one after it.
	last bool
}

// line is the words of one line, and their width.
type line struct {
	words []word
	width float64
}

// words splits spans at spaces and around Chinese characters, which take none.
func (d *Document) words(spans []Span, base font) []word {
	var words []word
	gap, glued := 0.0, false
	for _, span := range spans {
		f := span.Style.font(base)
		extend := false
		for _, r := range span.Text {
			switch {
			case string(r) == LineBreak:
				words = append(words, word{font: f, last: true})
				gap, glued, extend = 0, false, false
			case r != '\u00a0' && unicode.IsSpace(r):
				gap, glued, extend = d.width(" ", f), false, false
			case unicode.Is(unicode.Han, r):
				words = append(words, word{text: string(r), font: f, gap: gap})
				gap, glued, extend = 0, false, false
			case extend:
				words[len(words)-1].text += string(r)
			default:
				closes := gap == 0 && strings.ContainsRune(",.;:)，。、；：！？）」", r)
				words = append(words, word{text: string(r), font: f, gap: gap, glued: glued || closes})
				gap, glued, extend = 0, true, true
			}
		}
	}
	for i := range words {
		words[i].width = d.width(words[i].text, words[i].font)
	}
	return words
}

// wrap breaks spans into lines no wider than limit.
func (d *Document) wrap(spans []Span, base font, limit float64) []line {
	const slack = 0.01 // text that was measured to fit must not wrap through rounding
	limit += slack
	var words []word
	for _, w := range d.words(spans, base) {
		words = append(words, d.split(w, limit)...)
	}
	var lines []line
	for i, w := range words {
		needed := w.gap + w.width
		for j := i + 1; !w.glued && j < len(words) && words[j].glued; j++ {
			needed += words[j].width
		}
		if len(lines) == 0 || words[i-1].last || lines[len(lines)-1].width+needed > limit {
			lines = append(lines, line{})
			w.gap = 0
		}
		last := &lines[len(lines)-1]
		last.words = append(last.words, w)
		last.width += w.gap + w.width
	}
	return lines
}

// split cuts a word that is wider than a line, such as a long path.
func (d *Document) split(w word, limit float64) []word {
	if w.width <= limit {
		return []word{w}
	}
	parts := []word{{font: w.font, gap: w.gap}}
	for _, r := range w.text {
		width := d.width(string(r), w.font)
		if last := parts[len(parts)-1]; last.text != "" && last.width+width > limit {
			parts = append(parts, word{font: w.font})
		}
		last := &parts[len(parts)-1]
		last.text += string(r)
		last.width += width
	}
	return parts
}

// setLine sets a line whose box has its top left corner at x, top.
func (d *Document) setLine(l line, x, top float64, base font, c color.Color) {
	for i := 0; i < len(l.words); {
		first := l.words[i]
		x += first.gap
		text, width := first.text, first.width
		for i++; i < len(l.words) && l.words[i].font == first.font && (l.words[i].gap == 0 || l.words[i].gap == d.width(" ", first.font)); i++ {
			if l.words[i].gap > 0 {
				text += " "
			}
			text += l.words[i].text
			width += l.words[i].gap + l.words[i].width
		}
		d.write(x, top+0.95*base.size, text, first.font, c)
		x += width
	}
}

// flow sets lines down the page and onto the next, and leaves no single line
// of several on a page. The caller reserves room for the first two.
func (d *Document) flow(lines []line, x float64, base font) {
	for i, l := range lines {
		if len(lines)-i == 2 {
			d.reserve(2 * base.lineHeight())
		}
		d.reserve(base.lineHeight())
		d.setLine(l, x, d.y, base, ink)
		d.y += base.lineHeight()
	}
}
