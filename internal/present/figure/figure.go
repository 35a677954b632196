// Package figure draws the summary of a run: as PNG, SVG and PDF files for plots/,
// and on any vector canvas for the report.
package figure

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/results/summary"
)

// Lengths are in points. A figure is as wide as the report's text.
const (
	width  = 468
	border = 4
	pngDPI = 200
)

// Figure is a drawing under a title and the conditions of its run.
type Figure struct {
	title, conditions string
	// legend explains the marks, below the drawing.
	legend string
	height vg.Length // of the drawing alone
	draw   func(draw.Canvas)
}

// New returns the figure of a summary that [summary.Read] would accept.
func New(s summary.Summary) (Figure, error) {
	var f Figure
	switch {
	case s.Match != nil:
		f = match(s.Match)
	case s.Sweep != nil && len(s.Sweep.Axes) == 2:
		f = grid(s.Sweep)
	case s.Sweep != nil:
		f = sweep(s.Sweep)
	case s.Ablation != nil:
		f = ablation(s.Ablation)
	case s.Generators != nil:
		f = generators(s.Generators, Opponent(s.Setup))
	case s.SPRT != nil:
		f = sprt(s.SPRT)
	case s.Tune != nil:
		f = tune(s.Tune)
	case s.Perfect != nil:
		f = perfect(s.Perfect)
	case s.Ratings != nil:
		f = ratings(s.Ratings)
	default:
		return f, fmt.Errorf("the summary %q has no results to draw", s.Name)
	}
	if s.Title != "" && drawable(s.Title) {
		f.title = s.Title
	}
	f.conditions = s.Conditions()
	return f, nil
}

// Draw saves the figure of a summary.
func Draw(s summary.Summary, pathWithoutExtension string) error {
	f, err := New(s)
	if err != nil {
		return err
	}
	return f.Save(pathWithoutExtension)
}

// Outputs returns the files of [Figure.Save].
func Outputs(pathWithoutExtension string) []output.File {
	return []output.File{
		{Path: pathWithoutExtension + ".png", Kind: output.PNG},
		{Path: pathWithoutExtension + ".svg", Kind: output.SVG},
		{Path: pathWithoutExtension + ".pdf", Kind: output.PDF},
	}
}

// Save writes a PNG, an SVG and a PDF file, and makes their folder if need be.
func (f Figure) Save(pathWithoutExtension string) error {
	w, h := f.Size()
	png := vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(pngDPI))}
	svg := vgsvg.New(w, h)
	f.Render(png)
	f.Render(svg)
	if err := save(pathWithoutExtension+".png", png, bytes.Clone); err != nil {
		return err
	}
	if err := save(pathWithoutExtension+".svg", svg, addFallbackFonts); err != nil {
		return err
	}
	return f.savePDF(pathWithoutExtension + ".pdf")
}

func save(path string, image io.WriterTo, finish func([]byte) []byte) error {
	var encoded bytes.Buffer
	if _, err := image.WriteTo(&encoded); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, finish(encoded.Bytes()))
}

// addFallbackFonts names fonts of the same widths for viewers without ours.
func addFallbackFonts(svg []byte) []byte {
	const ours = "font-family:Liberation Sans"
	return bytes.ReplaceAll(svg, []byte(ours+";"), []byte(ours+",Arial,Helvetica,sans-serif;"))
}

// Size returns the size of the canvas that [Figure.Render] fills.
func (f Figure) Size() (w, h vg.Length) {
	h = f.height + 2*border
	for _, n := range f.notes() {
		h += n.height()
	}
	return width, h
}

// Render draws the figure, with its bottom left corner at the origin.
func (f Figure) Render(target vg.Canvas) {
	w, h := f.Size()
	c := draw.NewCanvas(bounded{target}, w, h)
	fill(c, c.Rectangle, white)
	c = draw.Crop(c, border, -border, border, -border)
	notes := f.notes()
	c.Max.Y = notes[0].draw(c, c.Max.Y)
	c.Max.Y = notes[1].draw(c, c.Max.Y)
	c.Min.Y += notes[2].height()
	notes[2].draw(c, c.Min.Y-noteGap)
	f.draw(c)
}

// notes returns the title, the conditions and the legend.
func (f Figure) notes() [3]note {
	return [3]note{
		newNote(f.title, bold(style(10.5, ink))),
		newNote(f.conditions, style(smallText, muted)),
		newNote(f.legend, style(smallText, muted)),
	}
}

const noteGap = 4

// note is text wrapped to the figure's width.
type note struct {
	lines []string
	style text.Style
}

func newNote(words string, s text.Style) note {
	n := note{style: aligned(s, draw.XLeft, draw.YTop)}
	for word := range strings.FieldsSeq(words) {
		if last := len(n.lines) - 1; last >= 0 && s.Width(n.lines[last]+" "+word) <= width-2*border {
			n.lines[last] += " " + word
		} else {
			n.lines = append(n.lines, fit(word, s, width-2*border))
		}
	}
	return n
}

func (n note) lineHeight() vg.Length { return 1.25 * n.style.Font.Size }

func (n note) height() vg.Length {
	if len(n.lines) == 0 {
		return 0
	}
	return vg.Length(len(n.lines))*n.lineHeight() + noteGap
}

// draw sets the note below top, and returns the top of what follows it.
func (n note) draw(c draw.Canvas, top vg.Length) vg.Length {
	for i, line := range n.lines {
		c.FillText(n.style, vg.Point{X: c.Min.X, Y: top - vg.Length(i)*n.lineHeight()}, line)
	}
	return top - n.height()
}
