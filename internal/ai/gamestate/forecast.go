package gamestate

import (
	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
)

// Verdict returns what the tables say of the current position, with the quiet
// plies counted.
func (g *State) Verdict() (verdict endgame.Verdict, known bool) {
	if g.tables == nil || g.now.Living.Len() > g.tables.Largest() || g.now.FaceDown != 0 || g.now.Sides[cdc.Red] == 0 || g.now.Sides[cdc.Black] == 0 {
		return 0, false
	}
	verdict, known = g.tables.Probe(g.now.Living, &g.now.Squares, g.now.Occupied(), g.now.Turn)
	return verdict.Within(eval.QuietLimit - int(g.now.Quiet)), known
}

// Forecast estimates how the game ends from the current position, in which it
// must not be over. Where there is a table, it corrects the evaluation.
func (g *State) Forecast(forecast *eval.Forecast) {
	cached, key := g.evaluator.Cache(g.now.hash, g.now.Quiet)
	if cached.Key == key {
		*forecast = cached.Forecast
	} else {
		g.updateSums(g.last)
		g.evaluator.Forecast(forecast, &g.now.Board, &g.now.sums)
		cached.Key, cached.Forecast = key, *forecast
	}
	verdict, known := g.Verdict()
	if !known {
		return
	}
	mover, other := &forecast[g.now.Turn], &forecast[g.now.Turn.Opponent()]
	// What a long limit has beyond the evaluation's counts too, so that the longest wins make progress.
	extra := max(0, -int(g.quietStart))
	spare := 1 - float32(float32(extra+int(g.now.Quiet)+verdict.Distance())/float32(extra+eval.QuietLimit))
	// A table says nothing of a weak side's mistakes. It overrules the networks only where it has a win against that side.
	if weak := g.now.Weak(); weak == cdc.NoColor || weak == g.now.Turn && verdict.Loses() || weak != g.now.Turn && verdict.Wins() {
		correct(mover, verdict.Wins(), spare)
		correct(other, verdict.Loses(), spare)
	}
}

// correct makes a prospect agree with a table. A win with a larger share of the
// quiet plies to spare counts for more, so that the search makes progress. A share of an
// unfounded hope stays: where the evaluation is fooled, an opponent may be too.
func correct(p *eval.Prospect, wins bool, spare float32) {
	const hope, sure = 0.25, 0.5
	if !wins {
		p.Win, p.Outlook, p.Certainty = hope*p.Win, hope*p.Outlook, 0
		return
	}
	p.Win, p.Certainty = 1, sure+float32((1-sure)/2*(spare+p.Certainty))
}

func (g *State) updateSums(index int) {
	f := &g.frames[index]
	if f.summed == f.hash {
		return
	}
	g.updateSums(index - 1)
	if f.passed {
		f.sums = g.frames[index-1].sums
	} else {
		g.evaluator.Update(&f.sums, &g.frames[index-1].sums, &f.Board, f.change)
	}
	f.summed = f.hash
}
