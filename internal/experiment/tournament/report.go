package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/rating"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Report is a tournament, as far as it has been played.
type Report struct {
	Progress
	// Dir is the run's folder, if the report comes from [Tournament.Play].
	Dir   string
	Games int
	// Forfeits counts the games that each player lost by a fault.
	Forfeits []int

	engines  arena.Engines
	settings settings
	results  map[Game]Result
	rated    rating.Games
}

func newReport(engines arena.Engines, s settings) *Report {
	r := &Report{Forfeits: make([]int, s.Players), engines: engines, settings: s, results: map[Game]Result{}}
	r.Progress = s.Progress(r.results)
	return r
}

// Sheet returns the field, every meeting, the standings and the ratings.
func (r *Report) Sheet() sheet.Sheet {
	s := r.settings
	result := sheet.Sheet{Played: r.Games, Planned: s.games(), Unfinished: len(r.Pending) > 0}
	for player, e := range r.engines {
		result.Conditions = append(result.Conditions, fmt.Sprintf("%d: %s, %v", player+1, printable.Text(e.Command), e.Budget(s.Budget)))
	}
	result.Conditions = append(result.Conditions,
		fmt.Sprintf("%s, %s from %s, rules %s, seed %d", s.Format, printable.Count(r.Games, "game"), s.Boards, s.Rules, s.Seed))
	if r.Games > 0 {
		result.Tables = []sheet.Table{r.meetingTable(), r.standingTable(), r.ratingTable()}
	}
	return result
}

func (r *Report) nameIn(m Meeting, side int) string {
	name := r.engines[m.Players[side]].Name
	if r.settings.Warnings && m.Warned[side] {
		return name + " (warned)"
	}
	return name
}

func (r *Report) meetingTable() sheet.Table {
	table := sheet.Table{Columns: []string{"round", "engine", "points", "opponent"}, AlignLeft: true}
	for _, m := range r.Meetings {
		left := 0
		if m.Advances != Bye && m.Advances == m.Players[1] {
			left = 1
		}
		points, opponent := fmt.Sprintf("%d-%d", m.Points[left], m.Points[1-left]), "(bye)"
		if m.Players[1] != Bye {
			opponent = r.nameIn(m, 1-left)
		} else if m.Advances != Bye {
			points = "-"
		}
		table.Add(strings.TrimSpace(fmt.Sprint(m.Round, " ", m.Bracket)), r.nameIn(m, left), points, opponent)
	}
	if r.settings.Format == DoubleElimination {
		table.Notef("The winner is named first. A drawn match goes to the engine that moved second more often.")
	}
	return table
}

func (r *Report) standingTable() sheet.Table {
	headings, cells, note := r.ownColumns()
	table := sheet.Table{Columns: append([]string{"rank", "engine", "points", "W-D-L", "forfeits"}, headings...), AlignLeft: true}
	for _, s := range r.Standings {
		table.Add(append([]any{orDash(s.Rank), r.engines[s.Player].Name, s.Points, stats.FormatWDL(s.WDL), r.Forfeits[s.Player]}, cells(s)...)...)
	}
	table.Notef("A win is 2 points and a draw 1. %s", note)
	return table
}

// ownColumns returns the columns that the format adds to the standings.
func (r *Report) ownColumns() (headings []string, cells func(Standing) []any, note string) {
	const noInterval = "Results chose the opponents, so the ranks have no intervals."
	switch r.settings.Format {
	case Swiss:
		return []string{"opponents' points"}, func(s Standing) []any { return []any{s.TieBreak} }, noInterval
	case DoubleElimination:
		return []string{"out in round"}, func(s Standing) []any { return []any{orDash(s.Eliminated)} }, noInterval
	}
	headings, note = []string{"score " + summary.ScoreHeading}, "The score is against an engine's own opponents, with its 95% interval."
	if !slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.OnTheseBoards != nil }) {
		return headings, func(s Standing) []any { return []any{stats.FormatScore(*s.Score)} }, note
	}
	return append(headings, "on these boards alone"), func(s Standing) []any {
		return []any{stats.FormatScore(*s.Score), stats.FormatInterval(*cmp.Or(s.OnTheseBoards, s.Score))}
	}, note
}

func (r *Report) ratingTable() sheet.Table {
	players := make([]rating.Player, len(r.engines))
	for i, e := range r.engines {
		players[i] = rating.Player{Name: e.Name, Engine: e}
	}
	ratings, err := r.rated.Rate(players, "")
	if err != nil {
		return sheet.Table{Notes: []string{fmt.Sprintf("No ratings: %v.", err)}}
	}
	return rating.Table(ratings)
}

func orDash(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}
