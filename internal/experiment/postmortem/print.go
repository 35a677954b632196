package postmortem

import (
	"fmt"
	"io"
	"text/tabwriter"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
)

// Print writes each game with its top costliest plies, and then each player's totals.
func Print(out io.Writer, reviews []Review, top int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, r := range reviews {
		r.print(table, top)
	}
	for _, totals := range Sum(reviews) {
		totals.print(table)
	}
	fmt.Fprintf(table, "%q is luck and what the search missed, less what the opponent gave back.\n", TheRest)
	return table.Flush()
}

func (r Review) print(table io.Writer, top int) {
	outcome := string(r.Cause)
	if r.Unfinished {
		outcome = "unfinished, and worth"
	} else if r.Winner == r.Side {
		outcome = "won"
	}
	if !r.Unfinished {
		outcome += ","
	}
	fmt.Fprintf(table, "%s: %s as %v: %s %.3f points\n", printable.Text(r.ID), printable.Text(r.Player), r.Side, outcome, r.End.Total)
	if r.Winner != r.Side {
		fmt.Fprintf(table, "  last position: %v\n", r.Last)
	}
	for i, m := range r.Mistakes[:min(top, len(r.Mistakes))] {
		if i == 0 {
			fmt.Fprintln(table, "  ply\tplayed\tbetter\tcost\tin bonus\tphase\tcause")
		}
		fmt.Fprintf(table, "  %d\t%v\t%s\t%.3f\t%.3f\t%v\t%s\n", m.Ply, m.Played, moveText(m.Better), m.Cost.Total, m.Cost.Bonus, m.Phase, m.Cause)
	}
	fmt.Fprintln(table)
}

func moveText(move cdc.Move) string {
	if move.IsFlip() {
		return move.From().String() + "(?)"
	}
	return move.String()
}

func (t Totals) print(table io.Writer) {
	fmt.Fprintf(table, "%s scored %.2f of %.2f in %s. Where the other points went:\n",
		printable.Text(t.Player), t.Scored.Total, FullPoints.Total*float64(t.Games), printable.Count(t.Games, "game"))
	fmt.Fprintf(table, "  cause\tcost\tin bonus\tplies\t%v\t%v\t%v\n", Opening, Middlegame, Endgame)
	for _, loss := range append(t.Losses, t.All()) {
		byPly := "-\t-\t-\t-"
		if loss.Plies > 0 {
			byPly = fmt.Sprintf("%d\t%.2f\t%.2f\t%.2f", loss.Plies, loss.ByPhase[Opening], loss.ByPhase[Middlegame], loss.ByPhase[Endgame])
		}
		fmt.Fprintf(table, "  %s\t%.2f\t%.2f\t%s\n", loss.Cause, loss.Cost.Total, loss.Cost.Bonus, byPly)
	}
	for _, count := range t.NotWon {
		fmt.Fprintf(table, "  %s %s\n", printable.Count(count.Games, "game"), count.Cause)
	}
	fmt.Fprintln(table)
}
