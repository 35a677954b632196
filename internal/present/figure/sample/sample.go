// Package sample makes invented summaries for the tests of figures and reports.
package sample

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/results/randtest"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Margin is the half-width of every interval of a score or a difference. A
// difference is significant from twice that.
const Margin = 0.8

func base(kind summary.Kind, name string, games int) summary.Summary {
	return summary.Summary{Version: summary.Version, Kind: kind, Name: name, Setup: summary.Setup{
		Agent: "agent", Opponent: "baseline", Preset: "classic", Boards: "100 random deals", Rules: "hw2", Games: games, Seed: 1,
		Budget: summary.TimeControl{Playouts: 10000}, OpponentBudget: summary.TimeControl{Playouts: 5000},
		Machine: summary.Machine{CPU: "Test CPU", Cores: 2, OS: "linux", Arch: "amd64"},
	}}
}

// Around returns an estimate with a margin on both sides.
func Around(mean, margin float64) stats.Estimate {
	return stats.Estimate{Mean: mean, Low: mean - margin, High: mean + margin}
}

func result(score float64) summary.Result {
	wins := int(7 * score)
	return summary.Result{
		Games: 200, WDL: stats.WDL{Wins: wins, Draws: 190 - wins, Losses: 10},
		Score: Around(score, Margin), Elo: Around(12*score, 40),
	}
}

// Difference returns a paired difference of a given size.
func Difference(size float64) summary.Difference {
	p := min(1, 0.05*math.Exp(4*(2*Margin-math.Abs(size))))
	return summary.Difference{Estimate: Around(size, Margin), P: p, Significant: p < 0.05, Detectable: 1.4 * Margin}
}

// points returns a point for each label, with differences from the reference.
func points(labels []string, scores []float64, reference int) []summary.Point {
	all := make([]summary.Point, len(labels))
	for i, label := range labels {
		all[i] = summary.Point{Label: label, Values: []string{label}, Result: result(scores[i]), Difference: summary.Difference{P: 1}}
		if i != reference {
			all[i].Difference = Difference(scores[i] - scores[reference])
		}
	}
	return all
}

// Axis returns an axis whose values are separated by spaces.
func Axis(param, values, defaultValue string) summary.Axis {
	_, err := strconv.ParseFloat(defaultValue, 64)
	return summary.Axis{Param: param, Help: "what " + param + " does", Values: strings.Fields(values), Numeric: err == nil, Default: defaultValue}
}

// Sweep returns a sweep with a score for each point, and no confirmation.
func Sweep(name string, scores []float64, axes ...summary.Axis) summary.Summary {
	s := base(summary.KindSweep, name, 200*len(scores))
	best := slices.Index(scores, slices.Max(scores))
	s.Sweep = &summary.Sweep{Axes: axes, Best: best, Points: points(make([]string, len(scores)), scores, best)}
	for i := range scores {
		var values, settings []string
		stride := len(scores)
		for _, axis := range axes {
			stride /= len(axis.Values)
			value := axis.Values[i/stride%len(axis.Values)]
			values, settings = append(values, value), append(settings, axis.Param+"="+value)
		}
		s.Sweep.Points[i].Values, s.Sweep.Points[i].Label = values, strings.Join(settings, " ")
	}
	return s
}

// Confirmation returns one in which the chosen setting gains on the default.
func Confirmation(gain float64) *summary.Confirmation {
	return &summary.Confirmation{Boards: "100 fresh deals", Chosen: result(15 + gain), Default: result(15), Difference: Difference(gain)}
}

// Ablation returns one in which turning off each of up to six techniques changes the score.
func Ablation(changes ...float64) summary.Summary {
	scores := []float64{15}
	for _, change := range changes {
		scores = append(scores, 15+change)
	}
	all := points([]string{"full", "uct", "rave", "pruning", "expansion", "temperature", "depth-i"}[:len(scores)], scores, 0)
	for i := range changes {
		all[i+1].Label = "no " + all[i+1].Label
	}
	s := base(summary.KindAblation, "ablation", 200*len(all))
	s.Ablation = &summary.Ablation{Full: all[0], Without: all[1:]}
	return s
}

// Generators returns a study in which the four generators have these scores
// under both budgets, and the first fails a test.
func Generators(scores ...float64) summary.Summary {
	s := base(summary.KindGenerators, "generators", 1600)
	compare := func(budget summary.TimeControl) *summary.Comparison {
		spread := Difference(slices.Max(scores) - slices.Min(scores))
		return &summary.Comparison{
			Boards: s.Setup.Boards, Budget: budget, OpponentBudget: budget, Points: points(prng.Names(), scores, 2), Reference: 2,
			P: spread.P, Differ: spread.Significant, Detectable: 1.9,
		}
	}
	s.Generators = &summary.Generators{
		TestNumbers: 1 << 24, EqualPlayouts: compare(s.Setup.Budget), EqualTime: compare(summary.TimeControl{Seconds: 0.02}),
	}
	for i, g := range prng.Generators() {
		s.Generators.Rows = append(s.Generators.Rows, summary.Generator{
			Name: g.Name, Bits: g.Bits,
			NumbersPerSecond:  Around([]float64{610e6, 380e6, 840e6, 290e6}[i], 20e6),
			PlayoutsPerSecond: Around([]float64{690e3, 640e3, 720e3, 600e3}[i], 9e3),
			Tests: []randtest.Result{
				{Name: "frequency", P: 0.41}, {Name: "serial pairs", P: 0.03 + 0.2*float64(i)}, {Name: "low bits", P: 0.3 * float64(i)},
			},
		})
	}
	return s
}

// Match returns a match with one pair of games on each of some random deals.
func Match(name string, boards int, score float64) summary.Summary {
	s := base(summary.KindMatch, name, 2*boards)
	s.Setup.Boards = fmt.Sprintf("%d boards", boards)
	s.Setup.Budget, s.Setup.OpponentBudget = summary.TimeControl{Seconds: 0.1}, summary.TimeControl{Seconds: 0.1}
	total := summary.MatchRow{Board: "total", Result: result(score), MeanPlySeconds: 0.097, SlowestPlySeconds: 0.112}
	total.Games, total.WDL, total.Points = 2*boards, stats.WDL{}, score*float64(boards)/10
	s.Match = &summary.Match{Superiority: 0.99, OpponentScore: Around(3, Margin), PeakBytes: 80 << 20, OpponentPeakBytes: 4 << 20}
	for i := range boards {
		row := total
		row.Board, row.Position = fmt.Sprintf("%02d", i+1), deal.Random(uint64(i)).String()
		row.Games, row.WDL = 2, []stats.WDL{{Wins: 2}, {Wins: 1, Draws: 1}, {Wins: 1, Losses: 1}}[i%3]
		row.Points = []float64{2.4, 1.5, 1.2}[i%3]
		row.Score = stats.Estimate{Mean: 10 * row.Points, High: 26}
		total.WDL = stats.WDL{Wins: total.WDL.Wins + row.WDL.Wins, Draws: total.WDL.Draws + row.WDL.Draws, Losses: total.WDL.Losses + row.WDL.Losses}
		s.Match.Rows = append(s.Match.Rows, row)
	}
	s.Match.Total = total
	return s
}

// SPRT returns a test that drifts up to its upper bound.
func SPRT() summary.Summary {
	s := base(summary.KindSPRT, "sprt", 200)
	s.SPRT = &summary.SPRT{SPRT: stats.SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05}, Lower: -2.94, Upper: 2.94, LLR: 3, Decision: summary.AcceptH1, Result: result(14)}
	for games := 2; games <= 200; games += 2 {
		s.SPRT.Trace = append(s.SPRT.Trace, summary.SPRTStep{Games: games, LLR: 0.015*float64(games) - 0.5*math.Sin(float64(games)*math.Pi/40)})
	}
	return s
}

// Tune returns a confirmed run over two parameters.
func Tune() summary.Summary {
	s := base(summary.KindTune, "tune", 600)
	s.Tune = &summary.Tune{Iterations: 100, Confirmation: Confirmation(2), Params: []summary.TunedParam{
		{Name: "c", Max: 2, Start: 0.4, Tuned: 0.6}, {Name: "rave-k", Max: 3000, Start: 300, Tuned: 200},
	}}
	for i := 1; i <= 100; i++ {
		progress := math.Sqrt(float64(i) / 100)
		s.Tune.Trace = append(s.Tune.Trace, summary.TuneStep{Iteration: i, Values: []float64{0.4 + 0.2*progress, 300 - 100*progress}})
	}
	return s
}

// Results returns all that the report reads, in a variety of shapes.
func Results() []summary.Summary {
	c := Sweep("c", []float64{9, 13.5, 15.2, 16, 15, 12}, Axis("c", "0 0.05 0.1 0.2 0.4 1.6", "0.4"))
	c.Sweep.Confirmation = Confirmation(0.4)
	pruning := Sweep("pruning", []float64{11, 13, 15, 15.5, 12, 14, 17, 15, 14, 15, 15, 14.8},
		Axis("prune-min", "10 40 160", "40"), Axis("prune-r", "0.5 1 2 4", "4"))
	pruning.Sweep.Confirmation = Confirmation(1.9)
	return []summary.Summary{
		Match("bench", 10, 17), Match("deals", 100, 16.2), c, pruning,
		Sweep("rave", []float64{14.6, 15, 14.9, 14.4, 14.7}, Axis("rave-k", "1 10 100 1000 10000", "10")),
		Sweep("expansion", []float64{15, 15.2, 14, 12, 15.4, 14}, Axis("expand-visits", "1 8 64", "16"), Axis("expansion", "on off", "on")),
		Sweep("temperature", []float64{15, 14.1}, Axis("temperature", "on off", "on")),
		Sweep("depth-i", []float64{15, 14.8, 11}, Axis("depth", "1 2 3", "1")),
		Generators(15, 15.3, 14.8, 15.1), Ablation(-5, -2, 0.3, -0.9, 0.1, 1.8),
	}
}
