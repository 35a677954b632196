package typeset

import "strings"

// Style is the look of a [Span].
type Style uint8

// The styles.
const (
	Plain Style = iota
	Bold
	Italic
	Code
)

// LineBreak ends a line, in the text of a [Span].
const LineBreak = "\n"

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
}

func (s Style) font(base font) font {
	switch {
	case s == Code:
		return font{mono, 0.88 * base.size}
	case s == Bold && base.face == sans:
		return font{sansBold, base.size}
	case s == Bold && base.face == serif:
		return font{serifBold, base.size}
	case s == Italic && base.face == serif:
		return font{serifItalic, base.size}
	}
	return base
}

func plain(text string) []Span { return []Span{{Text: text}} }

var (
	body  = font{serif, bodySize}
	small = font{sans, smallSize}
)

type heading struct {
	text  string
	level int
	font  font
	lines []line
}

func (h heading) above() float64 { return 0.7 * h.font.size }

func (h heading) height() float64 {
	return h.above() + float64(len(h.lines))*h.font.lineHeight() + blockGap/2
}

// Heading adds a heading of level 1 or 2, which also becomes a bookmark.
func (d *Document) Heading(level int, spans []Span) {
	h := heading{level: level, font: font{sansBold, 13.5}}
	if level > 1 {
		h.font.size = bodySize
	} else {
		d.setFloats() // they belong to the section before
	}
	for _, span := range spans {
		h.text += span.Text
	}
	h.lines = d.wrap(spans, h.font, textWidth)
	d.headings = append(d.headings, h)
}

func (d *Document) setHeading(h heading) {
	top := d.y
	if top == margin {
		top -= h.above()
	}
	d.pdf.Bookmark(h.text, h.level-1, top)
	for i, l := range h.lines {
		d.setLine(l, margin, top+h.above()+float64(i)*h.font.lineHeight(), h.font, ink)
	}
	d.y = top + h.height()
}

// Paragraph adds running text.
func (d *Document) Paragraph(spans []Span) {
	d.flow(d.begin(spans, textWidth), margin, body)
	d.y += blockGap
}

// Item adds a paragraph of a list, with its bullet or number, inside depth lists.
func (d *Document) Item(marker string, depth int, spans []Span) {
	const step, deepest = 14, 6
	indent := step * float64(min(depth, deepest))
	lines := d.begin(spans, textWidth-indent)
	d.write(margin+indent-4-d.width(marker, body), d.y+0.95*bodySize, marker, body, ink)
	d.flow(lines, margin+indent, body)
	d.y += 0.7 * blockGap
}

// Notice adds small text on a shaded ground.
func (d *Document) Notice(spans []Span) {
	const padding = 5
	lines := d.wrap(spans, small, textWidth-2*padding)
	height := float64(len(lines))*small.lineHeight() + 2*padding
	d.reserve(height)
	top := d.y
	d.shade(height)
	d.y = top + padding
	d.flow(lines, margin+padding, small)
	d.y += padding + blockGap
}

// begin wraps running text and moves to the page on which it starts.
func (d *Document) begin(spans []Span, width float64) []line {
	const longestUnbroken = 10
	lines := d.wrap(spans, body, width)
	together := len(lines)
	// Waiting floats would come between the two parts of a paragraph.
	if together > 3 && (len(d.floats) == 0 || together > longestUnbroken) {
		together = 2
	}
	d.reserve(float64(together) * body.lineHeight())
	return lines
}

// Listing adds lines of code, with their spaces kept.
func (d *Document) Listing(code []string) {
	const padding, keptTogether = 5, 12
	f := font{mono, smallSize}
	var lines []line
	for _, text := range code {
		text = strings.ReplaceAll(text, "\t", "    ")
		for _, part := range d.split(word{text: text, font: f, width: d.width(text, f)}, textWidth-2*padding) {
			lines = append(lines, line{words: []word{part}})
		}
	}
	d.reserve(float64(min(len(lines), keptTogether))*f.lineHeight() + 2*padding)
	d.shade(padding)
	for _, l := range lines {
		d.reserve(f.lineHeight())
		top := d.y
		d.shade(f.lineHeight())
		d.setLine(l, margin+padding, top, f, ink)
	}
	d.shade(padding)
	d.y += blockGap
}

// shade fills a band across the page and moves below it.
func (d *Document) shade(height float64) {
	const overlap = 0.3 // hides the seams between bands
	d.pdf.SetFillColor(rgb(shaded))
	d.pdf.Rect(margin, d.y, textWidth, height+overlap, "F")
	d.y += height
}

func (d *Document) centred(text string, f font) {
	for _, l := range d.wrap(plain(text), f, textWidth) {
		d.reserve(f.lineHeight())
		d.setLine(l, (pageWidth-l.width)/2, d.y, f, ink)
		d.y += f.lineHeight()
	}
	d.y += blockGap / 2
}
