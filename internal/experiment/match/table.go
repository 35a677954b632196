package match

import (
	"fmt"
	"strconv"
	"time"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

var sideNames = [2]string{"A", "B"}

// Sheet returns the conditions, a table by board from A's side, and the totals.
func (r *Report) Sheet() sheet.Sheet {
	s := sheet.Sheet{Conditions: r.conditions(), Played: r.Total.Games() + r.Total.Unpaired(), Planned: r.settings.Games}
	s.Unfinished = s.Played < s.Planned
	if r.Total.Games() > 0 {
		s.Tables = []sheet.Table{r.boardTable(), r.sideTable(), r.verdict()}
	}
	return s
}

func (r *Report) conditions() (lines []string) {
	for side, player := range r.settings.Players {
		e, _ := r.header.Engines.Lookup(player.Engine) // playing or reading has checked it
		lines = append(lines, fmt.Sprintf("%s: %s, %v", sideNames[side], printable.Text(e.Command), e.Budget(player.Budget)))
	}
	sides := "colours swapped"
	if r.settings.KeepColors {
		sides = "first mover alternating"
	}
	if clock := r.settings.Limits.Clock; clock > 0 && r.header.Engines.Timed(arena.Job{Players: r.settings.Players}) {
		sides += fmt.Sprintf(", %v a game", clock)
	}
	return append(lines, fmt.Sprintf("%s on %s, %s, rules %s, seed %d",
		printable.Count(r.settings.Games, "game"), r.settings.Boards, sides, r.settings.Rules, r.header.Seed))
}

func (r *Report) boardTable() sheet.Table {
	table := sheet.Table{Columns: []string{"board", "points", "W-D-L", summary.ScoreHeading, "95% interval", "mean ply", "slowest ply"}}
	add := func(name string, t *paired.Tally, score stats.Estimate) {
		usage := t.Usage[arena.A]
		table.Add(name, fmt.Sprintf("%.2f", t.Points[arena.A]), stats.FormatWDL(t.WDL),
			fmt.Sprintf("%.2f", score.Mean), stats.FormatInterval(score), formatTime(usage.MeanPly()), formatTime(usage.Slowest))
	}
	for _, board := range r.sortedRows() {
		if board.Games() > 0 {
			add(board.first.Board.Name, &board.Tally, board.OnTheseBoards().Score)
		}
	}
	add("total", &r.Total, r.Total.Score(arena.A))
	if len(r.rows) > 0 {
		table.Notef("A board's interval holds for that board alone, and needs two distinct pairs of games.")
	}
	return table
}

func (r *Report) sideTable() sheet.Table {
	table := sheet.Table{Columns: []string{"side", "forfeits", "mean ply", "slowest ply", "iterations a ply", "playouts a ply", "evaluated positions a ply", "CPU time", "peak memory"}}
	for side, usage := range r.Total.Usage {
		perPly := func(total int64) string {
			if total == 0 {
				return "-"
			}
			return strconv.FormatInt(total/int64(max(1, usage.Plies)), 10)
		}
		memory := "-"
		if usage.PeakMemory > 0 {
			memory = fmt.Sprintf("%d MB", summary.Megabytes(usage.PeakMemory))
		}
		table.Add(sideNames[side], r.Total.Forfeits[side], formatTime(usage.MeanPly()), formatTime(usage.Slowest),
			perPly(usage.Iterations), perPly(usage.Playouts), perPly(usage.Positions), formatTime(usage.CPU), memory)
		if usage.Nodes > 0 {
			table.Notef("%s searched %.2f million nodes a second.", sideNames[side], float64(usage.Nodes)/usage.Thinking.Seconds()/1e6)
		}
	}
	return table
}

func (r *Report) verdict() (text sheet.Table) {
	total, result := &r.Total, r.Total.Result()
	text.Notef("Score per %d games, of %.0f: A %s, B %s",
		summary.MatchGames, paired.MaxScore(r.settings.Rules), stats.FormatScore(total.Score(arena.A)), stats.FormatScore(total.Score(arena.B)))
	text.Notef("With a draw as half a win, A took %.1f%% of the points.", 100*total.WDL.Share())
	text.Notef("Elo of A: %s; likelihood that A is stronger: %.1f%%", stats.FormatElo(result.Elo), 100*total.Shares.Across().Superiority())
	if elo := result.AdjustedElo; elo != nil {
		text.Notef("Luck-adjusted Elo of A: %s", stats.FormatElo(*elo))
	}
	text.Notes = append(text.Notes, summary.Basis(result)...)
	if own := result.OnTheseBoards; own != nil {
		text.Notef("On these boards alone, where more rounds do narrow the intervals: A scores %s, and its Elo is %s.", stats.FormatScore(own.Score), stats.FormatElo(own.Elo))
	}
	if value := r.settings.Limits.Adjudicate; value > 0 {
		text.Notef("Adjudicated, with both engines' values beyond %v: %d of %d games.", value, total.Adjudicated, total.Games())
	}
	if r.settings.Limits.Forgive {
		text.Notef("Faults forgiven: A %d, B %d.", total.Pardons[arena.A], total.Pardons[arena.B])
	}
	if total.Unpaired() > 0 {
		text.Notef("The tables leave out %s whose pair is incomplete.", printable.Count(total.Unpaired(), "game"))
	}
	return text
}

func formatTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
