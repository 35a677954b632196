package tournament

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"darkchess/internal/base/printable"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Report is a finished tournament.
type Report struct {
	Progress
	// Dir is the run's folder.
	Dir   string
	Games int
	// Forfeits counts the games that each player lost by a fault.
	Forfeits []int

	engines  arena.Engines
	settings settings
}

// Print writes the field, every meeting and the standings.
func (r *Report) Print(w io.Writer) error {
	table, s := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), r.settings
	for player, e := range r.engines {
		fmt.Fprintf(table, "%d: %s, %v\n", player+1, printable.Text(e.Command), e.Budget(s.Budget))
	}
	fmt.Fprintf(table, "%s, %d games from %s, rules %s, seed %d\n", s.Format, r.Games, s.Boards, s.Rules, s.Seed)
	r.printMeetings(table)
	r.printStandings(table)
	return table.Flush()
}

func (r *Report) name(player int) string { return printable.Text(r.engines[player].Name) }

func (r *Report) nameIn(m Meeting, side int) string {
	if r.settings.Warnings && m.Warned[side] {
		return r.name(m.Players[side]) + " (warned)"
	}
	return r.name(m.Players[side])
}

func (r *Report) printMeetings(table io.Writer) {
	fmt.Fprintln(table, "\nround\tengine\tpoints\topponent")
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
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", strings.TrimSpace(fmt.Sprint(m.Round, " ", m.Bracket)), r.nameIn(m, left), points, opponent)
	}
	if r.settings.Format == DoubleElimination {
		fmt.Fprintln(table, "The winner is named first. A drawn match goes to the engine that moved second more often.")
	}
}

func (r *Report) printStandings(table io.Writer) {
	heading, cells, note := r.ownColumns()
	fmt.Fprintf(table, "\nrank\tengine\tpoints\tW-D-L\tforfeits\t%s\n", heading)
	for _, s := range r.Standings {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d-%d-%d\t%d\t%s\n",
			orDash(s.Rank), r.name(s.Player), s.Points, s.Wins, s.Draws, s.Losses, r.Forfeits[s.Player], cells(s))
	}
	fmt.Fprintln(table, "A win is 2 points and a draw 1.", note)
}

// ownColumns returns the columns that the format adds to the standings.
func (r *Report) ownColumns() (heading string, cells func(Standing) string, note string) {
	const noInterval = "Results chose the opponents, so the ranks have no intervals."
	switch r.settings.Format {
	case Swiss:
		return "opponents' points", func(s Standing) string { return strconv.Itoa(s.TieBreak) }, noInterval
	case DoubleElimination:
		return "out in round", func(s Standing) string { return orDash(s.Eliminated) }, noInterval
	}
	return fmt.Sprintf("score per %d games\tElo", summary.MatchGames), func(s Standing) string {
		score, elo := s.Strength.Score, s.Strength.Elo
		return fmt.Sprintf("%.2f %s\t%s", score.Mean, stats.FormatInterval(score), stats.FormatElo(elo))
	}, "Score and Elo are against an engine's own opponents, with 95% intervals."
}

func orDash(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}
