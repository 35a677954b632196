package typeset

import (
	"fmt"
	"image/color"
	"unicode/utf16"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The characters of a user's font are drawn as outlines and not embedded:
// fpdf reads neither collections nor PostScript outlines nor characters past
// 16 bits, and Chinese fonts and names need all three.

// outlineEm is the size at which outlines are loaded.
const outlineEm = fixed.Int26_6(1000 << 6)

type outline struct {
	segments sfnt.Segments
	advance  fixed.Int26_6
}

// outline returns r from the first of the user's fonts that has it.
func (f *Fonts) outline(r rune) (outline, error) {
	for _, extra := range f.extra {
		index, err := extra.GlyphIndex(nil, r)
		if err != nil || index == 0 {
			continue
		}
		var o outline
		if o.segments, err = extra.LoadGlyph(nil, index, outlineEm, nil); err == nil {
			o.advance, err = extra.GlyphAdvance(nil, index, outlineEm, xfont.HintingNone)
		}
		if err != nil {
			return o, fmt.Errorf("%s: cannot draw %q: %w", f.extraPath, r, err)
		}
		return o, nil
	}
	return outline{}, &MissingGlyphError{Char: r, Font: f.extraPath}
}

// scaled converts a length of an outline to points.
func (f font) scaled(length fixed.Int26_6) float64 {
	return f.size * float64(length) / float64(outlineEm)
}

// runs calls builtIn for each stretch of text that f covers, and extra for
// each other character, in order.
func (d *Document) runs(text string, f font, builtIn func(string), extra func(rune, outline)) {
	d.use(f)
	start := 0
	for i, r := range text {
		if d.fonts.covers(f.face, r) {
			continue
		}
		o, err := d.fonts.outline(r)
		if err != nil {
			d.pdf.SetError(err)
			return
		}
		builtIn(text[start:i])
		extra(r, o)
		start = i + len(string(r))
	}
	builtIn(text[start:])
}

// use selects a font, and embeds its face on first use.
func (d *Document) use(f font) {
	if d.current == f {
		return
	}
	if !d.embedded[f.face] {
		// fpdf pads tables in place, so it gets a copy.
		d.pdf.AddUTF8FontFromBytes(string(f.face), "", append([]byte(nil), faceFiles[f.face]...))
		d.embedded[f.face] = true
	}
	d.pdf.SetFont(string(f.face), "", f.size)
	d.current = f
}

func (d *Document) width(text string, f font) (width float64) {
	d.runs(text, f,
		func(run string) { width += d.pdf.GetStringWidth(run) },
		func(_ rune, o outline) { width += f.scaled(o.advance) })
	return width
}

// write sets text on a baseline.
func (d *Document) write(x, baseline float64, text string, f font, c color.Color) {
	d.pdf.SetFillColor(rgb(c))
	d.pdf.SetTextColor(rgb(c))
	d.runs(text, f,
		func(run string) {
			if run != "" {
				d.pdf.Text(x, baseline, run)
				x += d.pdf.GetStringWidth(run)
			}
		},
		func(r rune, o outline) {
			d.fillOutline(x, baseline, o, f)
			d.makeSearchable(x, baseline, r)
			x += f.scaled(o.advance)
		})
}

func (d *Document) fillOutline(x, baseline float64, o outline, f font) {
	if len(o.segments) == 0 {
		return
	}
	for _, segment := range o.segments {
		var px, py [3]float64
		for i, p := range segment.Args {
			px[i], py[i] = x+f.scaled(p.X), baseline+f.scaled(p.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			d.pdf.MoveTo(px[0], py[0])
		case sfnt.SegmentOpLineTo:
			d.pdf.LineTo(px[0], py[0])
		case sfnt.SegmentOpQuadTo: // PDF has cubic curves only
			fromX, fromY := d.pdf.GetXY()
			d.pdf.CurveBezierCubicTo((fromX+2*px[0])/3, (fromY+2*py[0])/3, (px[1]+2*px[0])/3, (py[1]+2*py[0])/3, px[1], py[1])
		case sfnt.SegmentOpCubeTo:
			d.pdf.CurveBezierCubicTo(px[0], py[0], px[1], py[1], px[2], py[2])
		}
	}
	d.pdf.DrawPath("F")
}

// makeSearchable lets a reader find and copy an outlined character, by laying
// an invisible dash over it whose declared meaning is that character.
func (d *Document) makeSearchable(x, baseline float64, r rune) {
	const visible, invisible = 0, 3
	meaning := "FEFF"
	for _, unit := range utf16.AppendRune(nil, r) {
		meaning += fmt.Sprintf("%04X", unit)
	}
	d.pdf.RawWriteStr("/Span <</ActualText <" + meaning + ">>> BDC")
	d.pdf.SetTextRenderingMode(invisible)
	d.pdf.Text(x, baseline, "—")
	d.pdf.SetTextRenderingMode(visible)
	d.pdf.RawWriteStr("EMC")
}
