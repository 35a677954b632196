package viewer

import (
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/tournament"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
)

// table is a run's plain tallies as numbers, for programs that call the route. The page
// takes only its running score: the tables that it shows are the command's.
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

// maxRows keeps a run of many deals from having a row for each.
const maxRows = 40

func tableOf(r run) table {
	if r.header.Command == tournament.Command {
		return standings(r)
	}
	var total paired.Tally
	t, by := table{By: "board", Rows: []tableRow{}}, filters["board"]
	if slices.ContainsFunc(r.games, func(game arena.Result) bool { return game.Job.Group != r.games[0].Job.Group }) {
		t.By, by = "setting", filters["group"]
	}
	var labels []string
	tallies := map[string]*paired.Tally{}
	for i := range r.games {
		result := &r.games[i]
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
			t.Rows = append(t.Rows, rowOf(label, tallies[label], t.By == "board"))
		}
	}
	// Settings have no common total, unless there are too many to show.
	if total.Games() > 0 && (t.By == "board" || len(labels) > maxRows) {
		row := rowOf("all", &total, false)
		t.Total, t.Running = &row, runningMean(total.PairScores)
	}
	return t
}

func rowOf(label string, tally *paired.Tally, isBoard bool) tableRow {
	score := tally.Score(arena.A)
	if isBoard {
		score = tally.OnTheseBoards().Score
	}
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

// standings leaves it to the sheet to say why a tournament cannot be read.
func standings(r run) table {
	t := table{By: "engine", Rows: []tableRow{}}
	if report, err := tournament.Read(r.header, r.games); err == nil {
		for _, standing := range report.Standings {
			t.Rows = append(t.Rows, tableRow{Label: r.header.Engines[standing.Player].Name, WDL: standing.WDL})
		}
	}
	return t
}
