package postmortem

import (
	"cmp"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/results/summary"
)

// The rows of [Totals] that are no mistakes.
const (
	// TheStart is how much less than full points the starts were worth.
	TheStart Cause = "the start, against an equal"
	// TheRest makes the sum right. It is luck, what the search missed, and less what the opponent gave back.
	TheRest Cause = "the rest"
)

// Totals account for one player's points.
type Totals struct {
	Player string
	Games  int
	Scored Points
	// Losses add up to what Scored lacks of full points.
	Losses []Loss
	// NotWon counts the games by their cause.
	NotWon causeCounts
}

// Loss is what one cause cost.
type Loss struct {
	Cause Cause
	Cost  Points
	// Plies and ByPhase are zero but for mistakes.
	Plies   int
	ByPhase [numPhases]float64
}

// FullPoints is the most that a game can bring.
var FullPoints = Points{cdc.WinPoints + cdc.MaxBonus, cdc.MaxBonus}

// Sum returns the totals of each player, by name.
func Sum(reviews []Review) []Totals {
	byPlayer := map[string][]Review{}
	for _, r := range reviews {
		byPlayer[r.Player] = append(byPlayer[r.Player], r)
	}
	var all []Totals
	for _, own := range byPlayer {
		all = append(all, sumOne(own))
	}
	slices.SortFunc(all, func(a, b Totals) int { return cmp.Compare(a.Player, b.Player) })
	return all
}

func sumOne(reviews []Review) Totals {
	t := Totals{Player: reviews[0].Player, Games: len(reviews)}
	start, rest := Loss{Cause: TheStart}, Loss{Cause: TheRest}
	for _, r := range reviews {
		t.Scored, start.Cost = t.Scored.plus(r.End), start.Cost.plus(FullPoints.minus(r.Start))
		rest.Cost = rest.Cost.plus(r.Start.minus(r.End))
		t.NotWon.add(r.Cause)
		if r.Forfeited {
			loss := t.lossBy(Forfeit)
			loss.Cost = loss.Cost.plus(r.Forgone)
		}
		for _, m := range r.Mistakes {
			loss := t.lossBy(m.Cause)
			loss.Cost = loss.Cost.plus(m.Cost)
			loss.Plies++
			loss.ByPhase[m.Phase] += m.Cost.Total
		}
	}
	for _, loss := range t.Losses {
		rest.Cost = rest.Cost.minus(loss.Cost)
	}
	slices.SortStableFunc(t.Losses, func(a, b Loss) int { return cmp.Compare(b.Cost.Total, a.Cost.Total) })
	t.Losses = append(t.Losses, start, rest)
	return t
}

func (t *Totals) lossBy(cause Cause) *Loss {
	if at := slices.IndexFunc(t.Losses, func(l Loss) bool { return l.Cause == cause }); at >= 0 {
		return &t.Losses[at]
	}
	t.Losses = append(t.Losses, Loss{Cause: cause})
	return &t.Losses[len(t.Losses)-1]
}

// All returns the sum of the losses.
func (t Totals) All() Loss {
	all := Loss{Cause: "all"}
	for _, loss := range t.Losses {
		all.Cost, all.Plies = all.Cost.plus(loss.Cost), all.Plies+loss.Plies
		for phase, cost := range loss.ByPhase {
			all.ByPhase[phase] += cost
		}
	}
	return all
}

// causeCounts has the commonest cause first.
type causeCounts []summary.Cause

func (counts *causeCounts) add(cause Cause) {
	if cause == "" {
		return
	}
	at := slices.IndexFunc(*counts, func(c summary.Cause) bool { return c.Cause == string(cause) })
	if at < 0 {
		at, *counts = len(*counts), append(*counts, summary.Cause{Cause: string(cause)})
	}
	(*counts)[at].Games++
	slices.SortFunc(*counts, func(a, b summary.Cause) int { return cmp.Or(b.Games-a.Games, cmp.Compare(a.Cause, b.Cause)) })
}
