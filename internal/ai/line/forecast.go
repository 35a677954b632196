package line

import (
	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
)

// Verdict returns what the tables say of the current position, with the quiet
// plies counted.
func (l *Line) Verdict() (verdict endgame.Verdict, known bool) {
	if l.tables == nil || l.now.Living.Len() > l.tables.Largest() || l.now.FaceDown != 0 || l.now.Sides[cdc.Red] == 0 || l.now.Sides[cdc.Black] == 0 {
		return 0, false
	}
	verdict, known = l.tables.Probe(l.now.Living, &l.now.Squares, l.now.Occupied(), l.now.Turn)
	return verdict.After(int(l.now.Quiet)), known
}

// Forecast estimates how the game ends from the current position, in which it
// must not be over. Where there is a table, it corrects the evaluation.
func (l *Line) Forecast(forecast *eval.Forecast) {
	l.updateSums(l.last)
	l.evaluator.Forecast(forecast, &l.now.Board, &l.now.sums)
	verdict, known := l.Verdict()
	if !known {
		return
	}
	mover, other := &forecast[l.now.Turn], &forecast[l.now.Turn.Opponent()]
	plies := max(0, int(l.now.Quiet)) + verdict.Distance()
	correct(mover, verdict.Wins(), plies)
	correct(other, verdict.Loses(), plies)
}

// correct makes a prospect agree with a table. A win that needs fewer of the
// quiet plies counts for more, so that the search makes progress. A share of an
// unfounded hope stays: where the evaluation is fooled, an opponent may be too.
func correct(p *eval.Prospect, wins bool, plies int) {
	const hope, sure = 0.25, 0.5
	if !wins {
		p.Win, p.Outlook, p.Certainty = hope*p.Win, hope*p.Outlook, 0
		return
	}
	spare := 1 - float32(float32(plies)/eval.QuietLimit)
	p.Win, p.Certainty = 1, sure+float32((1-sure)/2*(spare+p.Certainty))
}

func (l *Line) updateSums(index int) {
	f := &l.frames[index]
	if f.hasSums {
		return
	}
	l.updateSums(index - 1)
	if f.passed {
		f.sums = l.frames[index-1].sums
	} else {
		l.evaluator.Update(&f.sums, &l.frames[index-1].sums, &f.Board, f.change)
	}
	f.hasSums = true
}
