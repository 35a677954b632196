package match

import (
	"maps"
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

// Report is a match's results, in total and by board.
type Report struct {
	// Dir is the run's folder, if the report comes from [Match.Play].
	Dir   string
	Total paired.Tally

	header   journal.Header
	settings settings
	rows     map[string]*row
}

type row struct {
	paired.Tally
	// first is the earliest of the board's jobs.
	first arena.Job
}

func (r *Report) add(result arena.Result) {
	r.Total.Add(result)
	if !r.settings.ByBoard {
		return
	}
	job := result.Job
	board := r.rows[job.Board.Name]
	if board == nil {
		if r.rows == nil {
			r.rows = map[string]*row{}
		}
		board = &row{first: job}
		r.rows[job.Board.Name] = board
	}
	if job.Pair < board.first.Pair || job.Pair == board.first.Pair && job.First == arena.A {
		board.first = job
	}
	board.Add(result)
}

func (r *Report) sortedRows() []*row {
	return slices.SortedFunc(maps.Values(r.rows), func(a, b *row) int { return a.first.Pair - b.first.Pair })
}

// Summary returns the report in the form that results/ keeps.
func (r *Report) Summary(name string) summary.Summary {
	total := &r.Total
	m := &summary.Match{
		Rows:                   []summary.MatchRow{},
		Total:                  summaryRow("total", total),
		Superiority:            total.Shares.Across().Superiority(),
		OpponentScore:          total.Score(arena.B),
		OpponentMeanPlySeconds: total.Usage[arena.B].MeanPly().Seconds(),
		PeakBytes:              total.Usage[arena.A].PeakMemory,
		OpponentPeakBytes:      total.Usage[arena.B].PeakMemory,
	}
	for _, board := range r.sortedRows() {
		line := summaryRow(board.first.Board.Name, &board.Tally)
		own := board.OnTheseBoards()
		line.Score, line.Elo, line.OnTheseBoards = own.Score, own.Elo, nil
		line.Position = board.first.Board.Text()
		m.Rows = append(m.Rows, line)
	}
	setup := paired.Setup(r.header, r.settings.Players, r.settings.Limits)
	setup.Boards, setup.Rules, setup.Games = r.settings.Boards, r.settings.Rules, total.Games()
	return summary.Summary{Kind: summary.KindMatch, Name: name, Setup: setup, Match: m}
}

func summaryRow(name string, t *paired.Tally) summary.MatchRow {
	return summary.MatchRow{
		Board:             name,
		Result:            t.Result(),
		Points:            t.Points[arena.A],
		MeanPlySeconds:    t.Usage[arena.A].MeanPly().Seconds(),
		SlowestPlySeconds: t.Usage[arena.A].Slowest.Seconds(),
	}
}
