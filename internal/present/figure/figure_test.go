package figure

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"darkchess/internal/base/output"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

func record(t *testing.T, s summary.Summary) (Figure, []recorder.Action) {
	t.Helper()
	f, err := New(s)
	if err != nil {
		t.Fatal(err)
	}
	var canvas recorder.Canvas
	f.Render(&canvas)
	return f, canvas.Actions
}

func textOf(actions []recorder.Action) string {
	var texts []string
	for _, action := range actions {
		if text, ok := action.(*recorder.FillString); ok {
			texts = append(texts, text.String)
		}
	}
	return strings.Join(texts, " ")
}

func placesOf(actions []recorder.Action) map[string]vg.Point {
	at := map[string]vg.Point{}
	for _, action := range actions {
		if text, ok := action.(*recorder.FillString); ok {
			at[text.String] = text.Point
		}
	}
	return at
}

// awkward returns summaries at the edges of what a run can give.
func awkward() []summary.Summary {
	flat := sample.Sweep("flat", []float64{26, 26, 26, 26}, sample.Axis("a", "1 2", "1"), sample.Axis("b", "1 2", "1"))
	for i := range flat.Sweep.Points {
		flat.Sweep.Points[i].Score = stats.Estimate{Mean: 26, Low: 26, High: 26}
	}
	unplayed, still, untimed, longName := sample.SPRT(), sample.Tune(), sample.Generators(1, 2, 3, 4), sample.Match("long", 1, 0)
	unplayed.SPRT.Trace, still.Tune.Trace, still.Tune.Confirmation = nil, nil, nil
	untimed.Generators.EqualTime = nil
	longName.Match.Rows[0].Board, longName.Setup.Opponent = strings.Repeat("w", 300), strings.Repeat("x", 300)
	return []summary.Summary{
		flat, unplayed, still, untimed, longName, sample.Match("none", 0, 0), sample.Ablation(),
		sample.Sweep("one", []float64{3}, sample.Axis("c", "0", "1")),
		sample.Sweep("many", make([]float64, 12), sample.Axis("k", "0 0.001 0.01 0.1 1 10 100 1000 10000 20000 100000 1000000", "1")),
	}
}

func TestEveryFigureNamesItsConditionsAndStaysOnItsCanvas(t *testing.T) {
	for _, s := range slices.Concat(sample.Results(), awkward(), []summary.Summary{sample.SPRT(), sample.Tune()}) {
		f, actions := record(t, s)
		for _, want := range []string{"Preset classic", Count(s.Setup.Games) + " games", s.Setup.Budget.String()} {
			if text := textOf(actions); !strings.Contains(text, want) {
				t.Errorf("%s lacks %q: %s", s.Name, want, text)
			}
		}
		w, h := f.Size()
		for _, action := range actions {
			var path vg.Path
			switch action := action.(type) {
			case *recorder.Stroke:
				path = action.Path
			case *recorder.Fill:
				path = action.Path
			}
			for _, part := range path {
				if inside := part.Pos.X >= 0 && part.Pos.X <= w && part.Pos.Y >= 0 && part.Pos.Y <= h; !inside {
					t.Fatalf("%s draws at %v, outside %v by %v", s.Name, part.Pos, w, h)
				}
			}
		}
	}
}

func TestBarsSpanTheIntervals(t *testing.T) {
	s := sample.Sweep("c", []float64{10, 14}, sample.Axis("c", "1 2", "1"))
	s.Sweep.Points[1].Score = stats.Estimate{Mean: 14, Low: 14 - 2*sample.Margin, High: 14 + 4*sample.Margin}
	_, actions := record(t, s)
	var bars []float64
	for _, action := range actions {
		if stroke, ok := action.(*recorder.Stroke); ok && len(stroke.Path) == 2 {
			// Bars are the upright lines that are longer than ticks and shorter than axes.
			if d := stroke.Path[1].Pos.Sub(stroke.Path[0].Pos); d.X == 0 && d.Y > 5 && d.Y < 80 {
				bars = append(bars, d.Y.Points())
			}
		}
	}
	if len(bars) < 2 || math.Abs(bars[1]/bars[0]-3) > 1e-6 {
		t.Errorf("bars are %v long; want the second three times the first", bars)
	}
}

func TestCellsHoldTheirOwnScoresAndIntervals(t *testing.T) {
	_, actions := record(t, sample.Sweep("g", []float64{10, 11, 12, 13, 14, 15}, sample.Axis("a", "1 2", "2"), sample.Axis("b", "5 6 7", "5.0")))
	at := placesOf(actions)
	for _, want := range []string{"10.0*", "9.2 to 10.8", "14.0", "15.0", "14.2 to 15.8", "2 (default)", "5 (default)"} {
		if _, ok := at[want]; !ok {
			t.Errorf("no text %q", want)
		}
	}
	if first, b7, a2 := at["10.0*"], at["12.0*"], at["13.0*"]; b7.Y != first.Y || b7.X <= first.X || a2.X != first.X || a2.Y <= first.Y {
		t.Errorf("a=1 b=5 is at %v, a=1 b=7 at %v and a=2 b=5 at %v; want b across and a up", first, b7, a2)
	}
}

func TestTextFollowsTheData(t *testing.T) {
	sweep := func(values, defaultValue string) summary.Summary {
		return sample.Sweep("c", []float64{1, 2, 3}, sample.Axis("c", values, defaultValue))
	}
	fixed, flagged, chinese := sweep("1 2 3", "1"), sample.Match("m", 1, 10), sample.Match("m", 2, 10)
	fixed.Setup.Fixed = map[string]string{"rave": "off", "batch": "16"}
	flagged.Setup.Agent = "agent --preset classic --c 2"
	chinese.Match.Rows[1].Board = "棋盤"
	for want, s := range map[string]summary.Summary{
		"Grey band: the default, c=0.2":          sweep("0.1 0.20 0.3", "0.2"),
		"The default, c=0.7, was not played":     sweep("0.1 0.2 0.3", "0.7"),
		"c (not to scale)":                       sweep("0 1 100", "1"),
		"Preset classic with batch=16, rave=off": fixed,
		"(agent --preset classic --c 2)":         flagged,
		"no. 2":                                  chinese,
	} {
		if _, actions := record(t, s); !strings.Contains(textOf(actions), want) {
			t.Errorf("want %q in %s", want, textOf(actions))
		}
	}
	if label := axisLabel(sample.Axis("c", "0.1 0.2 0.3", "0.1")); label != "c" {
		t.Errorf("even steps are labelled %q", label)
	}
}

func TestPanelsLeaveTheWordsToTheCaption(t *testing.T) {
	grid := sample.Sweep("g", []float64{10, 11, 12, 13, 14, 24}, sample.Axis("search", "mcts negascout", "auto"), sample.Axis("playouts", "5 6 7", "5"))
	f, err := Panels(grid, sample.Ablation(-3))
	if err != nil {
		t.Fatal(err)
	}
	var canvas recorder.Canvas
	f.Render(&canvas)
	at, text := placesOf(canvas.Actions), textOf(canvas.Actions)
	for _, want := range []string{"classic against the baseline, 200 games each", "playouts, by search", "mcts", "negascout", "10", "25", "no uct"} {
		if _, ok := at[want]; !ok {
			t.Errorf("no text %q in %s", want, text)
		}
	}
	if strings.Contains(text, "Diamond") || strings.Contains(text, "random deals") {
		t.Errorf("the panels have a legend or conditions: %s", text)
	}
}

func TestDrawWritesBothFormats(t *testing.T) {
	s := sample.Sweep("c", []float64{1, 2}, sample.Axis("c", "1 2", "1"))
	s.Title = `<script> & "co"`
	base := filepath.Join(t.TempDir(), "new folder", "c.v2")
	if err := Draw(s, base); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(base + ".png")
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != width*pngDPI/72 {
		t.Errorf("the PNG is %d wide: %v", config.Width, err)
	}
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	data, _ = os.ReadFile(base + ".svg")
	if err := xml.Unmarshal(data, &svg); err != nil || !slices.Contains(svg.Texts, s.Title) {
		t.Errorf("the SVG's texts are %q: %v", svg.Texts, err)
	}
}

func TestThePDFIsTheDrawingAlone(t *testing.T) {
	s := sample.Sweep("c", []float64{1, 2}, sample.Axis("c", "α 棋", "α"))
	s.Title = "A title"
	f, err := New(s)
	if err != nil {
		t.Fatal(err)
	}
	var canvas recorder.Canvas
	f.forPaper().Render(&canvas)
	texts := slices.Collect(maps.Keys(placesOf(canvas.Actions)))
	if all := strings.Join(texts, "|"); !slices.Contains(texts, "α") || !slices.Contains(texts, "□") ||
		strings.Contains(all, s.Title) || strings.Contains(all, "Diamond") || strings.Contains(all, "baseline") {
		t.Errorf("its texts are %q", texts)
	}
	base := filepath.Join(t.TempDir(), "c")
	if err := f.Save(base); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(base + ".pdf")
	kind, err := output.KindOf(base + ".pdf")
	if box := fmt.Sprintf("/MediaBox [0 0 %d.00 %.2f]", width, f.height+2*border); kind != output.PDF || !bytes.Contains(data, []byte(box)) || bytes.Contains(data, []byte("/Subtype /Image")) {
		t.Errorf("want a plot with %s and no bitmap; its kind is %q (%v)", box, kind, err)
	}
}

func TestBoardsPutRankEightOnTop(t *testing.T) {
	f, err := Boards([]summary.MatchRow{{Board: "kings", Position: "K" + strings.Repeat("-", 30) + "k b"}})
	if err != nil {
		t.Fatal(err)
	}
	var canvas recorder.Canvas
	f.Render(&canvas)
	at := placesOf(canvas.Actions)
	near := func(a, b vg.Length) bool { return math.Abs((a - b).Points()) < squareSide/4 }
	if !near(at["K"].X, at["a"].X) || !near(at["K"].Y, at["8"].Y) || !near(at["k"].X, at["d"].X) || !near(at["k"].Y, at["1"].Y) || at["8"].Y <= at["1"].Y {
		t.Errorf("want K on a8, on top, and k on d1: %v", at)
	}
	if _, ok := at["black to move"]; !ok {
		t.Error("the side to move is missing")
	}
}

func TestTicksAreFewAndDistinct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		unit := math.Pow(10, float64(random.IntN(12)-5))
		low := unit * (100*random.Float64() - 50)
		ticks := roundTicks(low, low+unit*(1+9*random.Float64()))
		labels := map[string]bool{}
		for _, tick := range ticks {
			labels[tick.Label] = true
		}
		if len(ticks) < 2 || len(ticks) > 7 || len(labels) != len(ticks) {
			t.Fatalf("ticks: %v", ticks)
		}
	}
}

func TestOnlyWhatRoundsAwayFromZeroGetsASign(t *testing.T) {
	for x, want := range map[float64]string{1.26: "+1.3", -1.26: "−1.3", -0.04: "0.0", 0.04: "0.0"} {
		if got := Signed(x, 1); got != want {
			t.Errorf("Signed(%v) = %q, want %q", x, got, want)
		}
	}
}
