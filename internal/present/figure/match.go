package figure

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/internal/results/summary"
)

// MaxBoards is the most boards of a match that are worth showing one by one.
const MaxBoards = 30

// match draws the score and the outcomes on each board and on all of them.
func match(m *summary.Match) Figure {
	var rows []summary.MatchRow
	if len(m.Rows) <= MaxBoards {
		rows = slices.Clone(m.Rows)
	}
	rows = append(rows, m.Total)
	items := make([]dot, len(rows))
	for i, row := range rows {
		items[i] = dot{label: row.Board, Estimate: row.Score}
		if !drawable(row.Board) {
			items[i].label = "no. " + strconv.Itoa(i+1)
		}
	}
	items[len(items)-1] = dot{label: "all", Estimate: m.Total.Score, mark: singled}

	scores := dots{items: items, sideways: true}.plot("board", scoreLabel)
	legend := fmt.Sprintf("On the left, bars are 95%% intervals over pairs of games. Diamond: all boards, %s (%s). W, D, L: the games won, drawn and lost.",
		Decimal(m.Total.Score.Mean, 1), Interval(m.Total.Score, 1))
	if items[0].Unbounded {
		legend += " A score with no bar has too few games for one."
	}
	return Figure{
		title:  "Match score",
		legend: legend,
		height: listHeight(len(rows)),
		draw:   tile(scores, outcomeBars(scores.Y, rows)),
	}
}

// outcomeBars stacks each row's wins, draws and losses along an axis of boards.
func outcomeBars(boards plot.Axis, rows []summary.MatchRow) *plot.Plot {
	p := newPlot("share of the games (%)", "")
	p.Y = boards
	p.Y.Label.Text = ""
	p.X.Min, p.X.Max = 0, 100
	p.Add(plotterFunc(func(c draw.Canvas, p *plot.Plot) {
		_, y := p.Transforms(&c)
		for i, row := range rows {
			middle := y(float64(len(rows) - 1 - i))
			bar := c
			bar.Min.Y, bar.Max.Y = middle-0.4*rowHeight, middle+0.4*rowHeight
			drawOutcomes(bar, row.Result)
		}
	}))
	return p
}

func drawOutcomes(bar draw.Canvas, result summary.Result) {
	unit := bar.Size().X / vg.Length(max(1, result.Games))
	for _, part := range []struct {
		letter     string
		games      int
		fill, text color.Color
	}{
		{"W", result.WDL.Wins, blue, white},
		{"D", result.WDL.Draws, faint, ink},
		{"L", result.WDL.Losses, vermilion, white},
	} {
		if part.games == 0 {
			continue
		}
		bar.Max.X = bar.Min.X + unit*vg.Length(part.games)
		fill(bar, bar.Rectangle, part.fill)
		s := bold(style(smallText, part.text))
		for _, label := range []string{Count(part.games) + " " + part.letter, part.letter} {
			if s.Width(label) < bar.Size().X {
				bar.FillText(s, bar.Center().Add(vg.Point{Y: 1}), label)
				break
			}
		}
		bar.Min.X = bar.Max.X
	}
}
