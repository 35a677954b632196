// Package typeset lays text, tables and vector pictures out on A4 pages and
// writes them as a PDF. The same calls always give the same bytes.
package typeset

import (
	"bytes"
	"image/color"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
)

// Lengths are in points.
const (
	pageWidth  = 595.28
	pageHeight = 841.89
	margin     = 63.64
	textWidth  = pageWidth - 2*margin
	pageBottom = pageHeight - margin

	bodySize  = 10.5
	smallSize = 8.5
	leading   = 1.26 // the height of a line, in font sizes
	blockGap  = 6.0
)

var (
	ink    = color.Gray{Y: 0x14}
	muted  = color.Gray{Y: 0x60}
	faint  = color.Gray{Y: 0xd0}
	shaded = color.Gray{Y: 0xf1}
)

// Document is a PDF in the making. Its first error sticks, and
// [Document.Bytes] returns it.
type Document struct {
	pdf      *fpdf.Fpdf
	fonts    *Fonts
	embedded map[face]bool
	current  font
	y        float64 // the top of the next block
	// headings wait for the block below them, so that they share its page.
	headings []heading
	// floats wait for the top of a page, while the text fills the one before.
	floats []float
}

// A float is a picture or a table with its caption, which is never split.
type float struct {
	height float64
	set    func()
}

// New starts a document with its title and, unless that is empty, its author.
func New(fonts *Fonts, title, author string) *Document {
	pdf := fpdf.New("P", "pt", "A4", "")
	d := blank(pdf, fonts)
	d.newPage()

	pdf.SetTitle(title, true)
	d.centred(title, font{sansBold, 19})
	if author != "" {
		pdf.SetAuthor(author, true)
		d.centred(author, font{serif, 13})
	}
	d.rule(margin, textWidth, d.y+4, 0.8, ink)
	d.y += 18
	return d
}

func blank(pdf *fpdf.Fpdf, fonts *Fonts) *Document {
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	date := time.Unix(0, 0).UTC() // the real one would make every build differ
	pdf.SetCreationDate(date)
	pdf.SetModificationDate(date)
	return &Document{pdf: pdf, fonts: fonts, embedded: map[face]bool{}}
}

// SetKeywords stores ASCII text in the PDF's properties.
func (d *Document) SetKeywords(text string) { d.pdf.SetKeywords(text, false) }

// Err returns the first error so far.
func (d *Document) Err() error { return d.pdf.Error() }

// Bytes ends the document and returns the PDF.
func (d *Document) Bytes() ([]byte, error) {
	d.reserve(0)
	d.setFloats()
	var out bytes.Buffer
	err := d.pdf.Output(&out)
	return out.Bytes(), err
}

func (d *Document) newPage() {
	d.pdf.AddPage()
	d.y = margin
	number, f := strconv.Itoa(d.pdf.PageNo()), font{sans, smallSize}
	d.write((pageWidth-d.width(number, f))/2, pageBottom+28, number, f, muted)

	headings := d.headings
	for d.headings = nil; len(d.floats) > 0 && d.fits(d.floats[0].height); {
		next := d.floats[0]
		d.floats = d.floats[1:]
		next.set()
	}
	d.headings = headings
}

func (d *Document) setFloats() {
	for len(d.floats) > 0 {
		d.newPage()
	}
}

// fits reports whether this page is the place for the waiting headings and for height points below them.
func (d *Document) fits(height float64) bool {
	for _, h := range d.headings {
		height += h.height()
	}
	return d.y+height <= pageBottom || d.y == margin
}

// place sets a float here if it fits, and no earlier one is waiting.
func (d *Document) place(f float) {
	if len(d.floats) > 0 || !d.fits(f.height) {
		d.floats = append(d.floats, f)
		return
	}
	d.reserve(f.height)
	f.set()
}

// reserve makes room for the waiting headings and for height points below
// them, and sets the headings.
func (d *Document) reserve(height float64) {
	for !d.fits(height) {
		d.newPage()
	}
	for _, h := range d.headings {
		d.setHeading(h)
	}
	d.headings = nil
}

func (d *Document) rule(x, width, y, thickness float64, c color.Color) {
	d.pdf.SetDrawColor(rgb(c))
	d.pdf.SetLineWidth(thickness)
	d.pdf.Line(x, y, x+width, y)
}

func rgb(c color.Color) (r, g, b int) {
	plain := color.NRGBAModel.Convert(c).(color.NRGBA)
	return int(plain.R), int(plain.G), int(plain.B)
}
