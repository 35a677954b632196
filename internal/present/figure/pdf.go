package figure

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/present/report/typeset"
)

func (f Figure) savePDF(path string) error {
	pdf, err := typeset.Alone(f.forPaper(), output.PlotProducer)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, pdf)
}

// forPaper returns the drawing alone, since a paper has its own caption.
func (f Figure) forPaper() typeset.Picture { return bare{Figure{height: f.height, draw: f.draw}} }

type bare struct{ Figure }

func (b bare) Render(target vg.Canvas) { b.Figure.Render(boxing{target}) }

// boxing is a canvas that draws a box for a character which the font lacks, as the PNG does.
type boxing struct{ vg.Canvas }

func (c boxing) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if !drawable(string(r)) {
			return '□'
		}
		return r
	}, text))
}
