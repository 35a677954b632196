package viewer

import (
	"cmp"
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
)

// table is a run's results so far. It needs only the games, so it serves every kind of run.
type table struct {
	// By says what a row is: a board, a setting, or an engine.
	By    string     `json:"by"`
	Rows  []tableRow `json:"rows"`
	Total *tableRow  `json:"total,omitempty"`
	// Running is the mean score after each of some numbers of games, if there is a total.
	Running [][2]float64 `json:"running"`
}

type tableRow struct {
	Label string    `json:"label"`
	WDL   stats.WDL `json:"wdl"`
	// Score is missing for an engine in a tournament, whose games need not come in pairs.
	Score *stats.Estimate `json:"score,omitempty"`
}

// maxRows is more than a page can show.
const maxRows = 40

func tableOf(r run) table {
	if r.header.Command == "tournament" {
		return standings(r.games)
	}
	var total paired.Tally
	t, by := table{By: "board", Rows: []tableRow{}}, filters["board"]
	if slices.ContainsFunc(r.games, func(game listedGame) bool { return game.Job.Group != r.games[0].Job.Group }) {
		t.By, by = "setting", filters["group"]
	}
	var labels []string
	tallies := map[string]*paired.Tally{}
	for i := range r.games {
		result := &r.games[i].Result
		total.Add(*result)
		label := by(result)
		if tallies[label] == nil && len(labels) <= maxRows {
			labels, tallies[label] = append(labels, label), new(paired.Tally)
		}
		if tally := tallies[label]; tally != nil {
			tally.Add(*result)
		}
	}
	if t.By == "board" {
		slices.SortFunc(labels, compareNaturally)
	}
	for _, label := range labels {
		if len(labels) <= maxRows && tallies[label].Games() > 0 {
			t.Rows = append(t.Rows, rowOf(label, tallies[label]))
		}
	}
	// Settings have no common total, unless there are too many to show.
	if total.Games() > 0 && (t.By == "board" || len(labels) > maxRows) {
		row := rowOf("all", &total)
		t.Total, t.Running = &row, runningMean(total.PairScores)
	}
	return t
}

func rowOf(label string, tally *paired.Tally) tableRow {
	score := tally.Score(arena.A)
	return tableRow{label, tally.WDL, &score}
}

func runningMean(pairs []paired.PairScore) (points [][2]float64) {
	const mostPoints = 200
	sum, stride := 0.0, 1+len(pairs)/mostPoints
	for i, pair := range pairs {
		if sum += pair.Score; i%stride == 0 || i == len(pairs)-1 {
			points = append(points, [2]float64{float64(2 * (i + 1)), sum / float64(i+1)})
		}
	}
	return points
}

func standings(games []listedGame) table {
	t := table{By: "engine", Rows: []tableRow{}}
	for _, game := range games {
		for side, player := range game.Job.Players {
			at := slices.IndexFunc(t.Rows, func(row tableRow) bool { return row.Label == player.Engine })
			if at < 0 {
				at, t.Rows = len(t.Rows), append(t.Rows, tableRow{Label: player.Engine})
			}
			t.Rows[at].WDL.Add(game.Points(arena.Side(side)))
		}
	}
	points := func(w stats.WDL) int { return 2*w.Wins + w.Draws }
	slices.SortFunc(t.Rows, func(a, b tableRow) int { return cmp.Or(points(b.WDL)-points(a.WDL), cmp.Compare(a.Label, b.Label)) })
	return t
}
