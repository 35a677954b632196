package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/cdc"
	"darkchess/internal/results/summary"
)

const (
	boardsAbreast = 10
	squareSide    = 9.5
	// diagramHeight has room for two lines of text above the board and one below.
	diagramHeight = (cdc.NumRanks + 3.2) * squareSide
)

// Boards returns diagrams of the boards of a match.
func Boards(rows []summary.MatchRow) (Figure, error) {
	positions := make([]cdc.Position, len(rows))
	for i, row := range rows {
		var err error
		if positions[i], err = cdc.ParsePosition(row.Position); err != nil {
			return Figure{}, fmt.Errorf("board %s: %w", row.Board, err)
		}
	}
	tiles := draw.Tiles{Cols: max(1, min(len(rows), boardsAbreast)), Rows: (len(rows) + boardsAbreast - 1) / boardsAbreast}
	return Figure{
		height: vg.Length(tiles.Rows) * diagramHeight,
		draw: func(c draw.Canvas) {
			for i, position := range positions {
				drawBoard(tiles.At(c, i%boardsAbreast, i/boardsAbreast), rows[i].Board, position)
			}
		},
	}, nil
}

func drawBoard(c draw.Canvas, name string, position cdc.Position) {
	// at returns the centre of a square, which may lie off the board.
	at := func(file, rank float64) vg.Point {
		return vg.Point{X: c.Center().X + vg.Length(file-1.5)*squareSide, Y: c.Min.Y + vg.Length(rank+1.6)*squareSide}
	}
	label := func(size vg.Length, with color.Color, centre vg.Point, text string) {
		c.FillText(style(size, with), centre.Add(vg.Point{Y: 0.1 * size}), text)
	}
	heading := bold(style(7, ink))
	c.FillText(heading, at(1.5, 9), fit(name, heading, c.Size().X-4))
	if position.Turn() != cdc.NoColor {
		label(6, muted, at(1.5, 8.05), position.Turn().String()+" to move")
	}
	lines := draw.LineStyle{Color: color.Gray{Y: 0xb4}, Width: 0.4}
	for file := -0.5; file < cdc.NumFiles; file++ {
		c.StrokeLines(lines, []vg.Point{at(file, -0.5), at(file, cdc.NumRanks-0.5)})
	}
	for rank := -0.5; rank < cdc.NumRanks; rank++ {
		c.StrokeLines(lines, []vg.Point{at(-0.5, rank), at(cdc.NumFiles-0.5, rank)})
	}
	for file := range cdc.NumFiles {
		label(5, muted, at(float64(file), -0.9), string(rune('a'+file)))
	}
	for rank := range cdc.NumRanks {
		label(5, muted, at(-0.8, float64(rank)), strconv.Itoa(rank+1))
	}
	for square := range cdc.Square(cdc.NumSquares) {
		drawPiece(c, at(float64(square.File()), float64(square.Rank())), position.At(square))
	}
}

// drawPiece draws red hollow and black solid, so that they differ in grey too.
func drawPiece(c draw.Canvas, centre vg.Point, piece cdc.Piece) {
	const radius = 0.46 * squareSide
	letter := bold(style(6.2, white))
	switch {
	case piece == cdc.Empty:
		return
	case piece == cdc.FaceDown:
		disc(c, centre, radius, faint)
		return
	case piece.Color() == cdc.Red:
		letter.Color = color.RGBA{0xb4, 0x28, 0x00, 0xff}
		disc(c, centre, radius, letter.Color)
		disc(c, centre, radius-0.5, white)
	default:
		disc(c, centre, radius, ink)
	}
	c.FillText(letter, centre.Add(vg.Point{Y: 0.7}), piece.String())
}
