package typeset

import (
	"errors"
	"image"
	"image/color"
	"math"

	"codeberg.org/go-pdf/fpdf"
	xfont "golang.org/x/image/font"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// Picture is a vector drawing.
type Picture interface {
	Size() (width, height vg.Length)
	Render(vg.Canvas)
}

// Picture adds a drawing with its caption below, shrunk if the page needs it.
func (d *Document) Picture(p Picture, captionText []Span) {
	const maxHeight = 0.75 * (pageBottom - margin)
	w, h := p.Size()
	scale := min(1, textWidth/w.Points(), maxHeight/h.Points())
	height := scale * h.Points()
	caption := d.wrap(captionText, small, textWidth)
	d.place(float{height + blockGap + float64(len(caption))*small.lineHeight(), func() {
		target := newCanvas(d, pageHeight)
		target.Push()
		target.Translate(vg.Point{X: vg.Length(pageWidth-scale*w.Points()) / 2, Y: vg.Length(pageHeight - d.y - height)})
		target.Scale(scale, scale)
		p.Render(target)
		target.Pop()

		d.y += height + blockGap/2
		d.flow(caption, margin, small)
		d.y += 1.5 * blockGap
	}})
}

// Alone returns a PDF whose one page is a picture, and which names a producer in its properties.
func Alone(p Picture, producer string) ([]byte, error) {
	fonts, err := LoadFonts("")
	if err != nil {
		return nil, err
	}
	w, h := p.Size()
	d := blank(fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: w.Points(), Ht: h.Points()}}), fonts)
	d.pdf.SetProducer(producer, false)
	d.pdf.AddPage()
	p.Render(newCanvas(d, h.Points()))
	return d.Bytes()
}

// canvas is a [vg.Canvas] on the current page. gonum's own PDF canvas owns
// its whole document, so it cannot put a plot among text, and it has no minus sign or Greek letter.
type canvas struct {
	doc   *Document
	pen   pen
	saved []pen
	// height is the page's.
	height float64
}

func newCanvas(d *Document, height float64) *canvas {
	return &canvas{doc: d, pen: pen{color: color.Black, width: 1}, height: height}
}

type pen struct {
	color  color.Color
	width  vg.Length
	dashes []float64
	offset vg.Length
}

func (c *canvas) SetLineWidth(width vg.Length) { c.pen.width = width }

func (c *canvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.pen.dashes, c.pen.offset = nil, offset
	for _, length := range pattern {
		c.pen.dashes = append(c.pen.dashes, length.Points())
	}
}

func (c *canvas) SetColor(to color.Color) {
	if to == nil {
		to = color.Black
	}
	c.pen.color = to
}

func (c *canvas) Push() {
	c.saved = append(c.saved, c.pen)
	c.doc.pdf.TransformBegin()
}

func (c *canvas) Pop() {
	last := len(c.saved) - 1
	c.pen, c.saved = c.saved[last], c.saved[:last]
	c.doc.pdf.TransformEnd()
	c.doc.current = font{} // the viewer has gone back to an earlier one
}

// The origin of a PDF page is gonum's, at the bottom left; fpdf's is at the top.

func (c *canvas) Rotate(radians float64) {
	c.doc.pdf.TransformRotate(radians*180/math.Pi, 0, c.height)
}

func (c *canvas) Translate(by vg.Point) { c.doc.pdf.TransformTranslate(by.X.Points(), -by.Y.Points()) }

func (c *canvas) Scale(x, y float64) { c.doc.pdf.TransformScale(100*x, 100*y, 0, c.height) }

func (c *canvas) fromTop(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c *canvas) Stroke(path vg.Path) {
	if c.pen.width <= 0 {
		return
	}
	pdf := c.doc.pdf
	pdf.SetDrawColor(rgb(c.pen.color))
	pdf.SetLineWidth(c.pen.width.Points())
	pdf.SetDashPattern(c.pen.dashes, c.pen.offset.Points())
	c.trace(path)
	pdf.DrawPath("D")
	pdf.SetDashPattern(nil, 0)
}

func (c *canvas) Fill(path vg.Path) {
	c.doc.pdf.SetFillColor(rgb(c.pen.color))
	c.trace(path)
	c.doc.pdf.DrawPath("F")
}

func (c *canvas) trace(path vg.Path) {
	pdf := c.doc.pdf
	for _, part := range path {
		x, y := c.fromTop(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			pdf.MoveTo(x, y)
		case vg.LineComp:
			pdf.LineTo(x, y)
		case vg.ArcComp:
			radius, start := part.Radius.Points(), part.Start*180/math.Pi
			pdf.ArcTo(x, y, radius, radius, 0, start, start+part.Angle*180/math.Pi)
		case vg.CloseComp:
			pdf.ClosePath()
		default:
			pdf.SetError(errors.New("a picture in the PDF cannot hold a Bézier curve"))
		}
	}
}

func (c *canvas) FillString(face plotfont.Face, at vg.Point, text string) {
	f := font{sans, face.Font.Size.Points()}
	if face.Font.Weight >= xfont.WeightBold {
		f.face = sansBold
	}
	x, y := c.fromTop(at)
	c.doc.write(x, y, text, f, c.pen.color)
}

func (c *canvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.pdf.SetError(errors.New("a picture in the PDF cannot hold a bitmap"))
}
