package match

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

var sideNames = [2]string{"A", "B"}

// Print writes the conditions, a table by board from A's side, and the totals.
func (r *Report) Print(w io.Writer) error {
	var text strings.Builder
	for side, player := range r.settings.Players {
		e, err := r.header.Engines.Lookup(player.Engine)
		if err != nil {
			return err
		}
		fmt.Fprintf(&text, "%s: %s, %v\n", sideNames[side], printable.Text(e.Command), e.Budget(player.Budget))
	}
	sides := "colours swapped"
	if r.settings.KeepColors {
		sides = "first mover alternating"
	}
	if clock := r.settings.Limits.Clock; clock > 0 && r.header.Engines.Timed(arena.Job{Players: r.settings.Players}) {
		sides += fmt.Sprintf(", %v a game", clock)
	}
	fmt.Fprintf(&text, "%s on %s, %s, rules %s, seed %d\n\n",
		printable.Count(r.settings.Games, "game"), printable.Text(r.settings.Boards), sides, printable.Text(r.settings.Rules), r.header.Seed)
	r.printBoards(&text)
	r.printSides(&text)
	r.printVerdict(&text)
	_, err := io.WriteString(w, text.String())
	return err
}

func (r *Report) printBoards(text *strings.Builder) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "board\tpoints\tW-D-L\tper %d games\t95%% interval\tmean ply\tslowest ply\t\n", summary.MatchGames)
	line := func(name string, t *paired.Tally) {
		score, usage := t.Score(arena.A), t.Usage[arena.A]
		fmt.Fprintf(table, "%s\t%.2f\t%s\t%.2f\t%s\t%s\t%s\t\n", printable.Text(name), t.Points[arena.A], stats.FormatWDL(t.WDL),
			score.Mean, stats.FormatInterval(score), formatTime(usage.MeanPly()), formatTime(usage.Slowest))
	}
	for _, board := range r.sortedRows() {
		if board.Games() > 0 {
			line(board.first.Board.Name, &board.Tally)
		}
	}
	line("total", &r.Total)
	_ = table.Flush() // a Builder never fails
	if r.settings.Games == 2*len(r.rows) {
		fmt.Fprintln(text, "One pair gives a board no interval of its own; --rounds plays more.")
	}
}

func (r *Report) printSides(text *strings.Builder) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nside\tforfeits\tmean ply\tslowest ply\tplayouts a ply\tCPU time\tpeak memory\t")
	for side, usage := range r.Total.Usage {
		playouts, memory := "-", "-"
		if usage.Playouts > 0 {
			playouts = strconv.FormatInt(usage.Playouts/int64(max(1, usage.Plies)), 10)
		}
		if usage.PeakMemory > 0 {
			memory = fmt.Sprintf("%d MB", summary.Megabytes(usage.PeakMemory))
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%s\t%s\t\n", sideNames[side], r.Total.Forfeits[side],
			formatTime(usage.MeanPly()), formatTime(usage.Slowest), playouts, formatTime(usage.CPU), memory)
	}
	_ = table.Flush()
	for side, usage := range r.Total.Usage {
		if usage.Nodes > 0 {
			fmt.Fprintf(text, "%s searched %.2f million nodes a second.\n", sideNames[side], float64(usage.Nodes)/usage.Thinking.Seconds()/1e6)
		}
	}
}

func (r *Report) printVerdict(text *strings.Builder) {
	total := &r.Total
	a, b, elo := total.Score(arena.A), total.Score(arena.B), total.Pairs.Elo()
	fmt.Fprintf(text, "\nScore per %d games, of %.0f: A %.2f %s, B %.2f %s\n",
		summary.MatchGames, paired.MaxScore(r.settings.Rules), a.Mean, stats.FormatInterval(a), b.Mean, stats.FormatInterval(b))
	fmt.Fprintf(text, "With a draw as half a win, A took %.1f%% of the points.\n", 100*total.WDL.Share())
	fmt.Fprintf(text, "Elo of A: %s; likelihood that A is stronger: %.1f%%\n",
		stats.FormatElo(elo), 100*total.Pairs.Superiority())
	fmt.Fprintf(text, "Intervals are 95%%, from %s of games.\n", printable.Count(total.Games()/2, "pair"))
	if played := total.Games() + total.Unpaired(); played < r.settings.Games {
		fmt.Fprintf(text, "Unfinished: %d of %d games are played; the table leaves out %s whose pair is incomplete.\n",
			played, r.settings.Games, printable.Count(total.Unpaired(), "game"))
	}
}

func formatTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
