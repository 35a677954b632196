package postmortem

import (
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/results/sheet"
)

// Tables has each game with its top costliest plies, and then each player's totals.
func Tables(reviews []Review, top int) (tables []sheet.Table) {
	for _, r := range reviews {
		tables = append(tables, r.table(top))
	}
	for _, totals := range Sum(reviews) {
		tables = append(tables, totals.table())
	}
	var last sheet.Table
	last.Notef("%q is luck and what the search missed, less what the opponent gave back.", TheRest)
	return append(tables, last)
}

func (r Review) table(top int) sheet.Table {
	outcome := string(r.Cause)
	if r.Unfinished {
		outcome = "unfinished, and worth"
	} else if r.Winner == r.Side {
		outcome = "won"
	}
	if !r.Unfinished {
		outcome += ","
	}
	table := sheet.Table{
		Title:     fmt.Sprintf("%s: %s as %v: %s %.3f points", printable.Text(r.ID), printable.Text(r.Player), r.Side, outcome, r.End.Total),
		AlignLeft: true,
	}
	for _, m := range r.Mistakes[:min(top, len(r.Mistakes))] {
		table.Columns = []string{"ply", "played", "better", "cost", "in bonus", "phase", "cause"}
		table.Add(m.Ply, m.Played, moveText(m.Better), fmt.Sprintf("%.3f", m.Cost.Total), fmt.Sprintf("%.3f", m.Cost.Bonus), m.Phase, m.Cause)
	}
	if r.Winner != r.Side {
		table.Notef("last position: %v", r.Last)
	}
	return table
}

func moveText(move cdc.Move) string {
	if move.IsFlip() {
		return move.From().String() + "(?)"
	}
	return move.String()
}

func (t Totals) table() sheet.Table {
	table := sheet.Table{
		Title: fmt.Sprintf("%s scored %.2f of %.2f in %s. Where the other points went:",
			printable.Text(t.Player), t.Scored.Total, FullPoints.Total*float64(t.Games), printable.Count(t.Games, "game")),
		Columns:   []string{"cause", "cost", "in bonus", "plies", Opening.String(), Middlegame.String(), Endgame.String()},
		AlignLeft: true,
	}
	rounded := func(points float64) string { return fmt.Sprintf("%.2f", points) }
	for _, loss := range append(t.Losses, t.All()) {
		byPly := []any{"-", "-", "-", "-"}
		if loss.Plies > 0 {
			byPly = []any{loss.Plies, rounded(loss.ByPhase[Opening]), rounded(loss.ByPhase[Middlegame]), rounded(loss.ByPhase[Endgame])}
		}
		table.Add(append([]any{loss.Cause, rounded(loss.Cost.Total), rounded(loss.Cost.Bonus)}, byPly...)...)
	}
	for _, count := range t.NotWon {
		table.Notef("%s %s", printable.Count(count.Games, "game"), count.Cause)
	}
	return table
}
