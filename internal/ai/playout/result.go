package playout

import "darkchess/cdc"

// Outcome is how a game ended for one side.
type Outcome int8

// The outcomes.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// MaxValue is the largest [Value].
const MaxValue = cdc.WinPoints + cdc.MaxBonus

// Value is the baseline's zero-sum measure of an ending: 1, 0 or -1, plus the
// bonus for a side's lead in material, which may be negative. A winner is not
// charged for trailing, nor a loser paid for leading.
func Value(outcome Outcome, lead int) float64 {
	if int(outcome)*lead < 0 {
		lead = 0
	}
	return float64(outcome) + float64(lead)*cdc.MaxBonus/cdc.FullMaterial
}

// Result is one playout, as seen by the side that was to move at its start.
type Result struct {
	Outcome Outcome
	// Lead is that side's living material less its opponent's.
	Lead  int
	Plies int
	// Moves receives the playout's first moves, as many as its capacity holds.
	Moves []cdc.Move
}

// Value returns the playout's [Value].
func (r *Result) Value() float64 { return Value(r.Outcome, r.Lead) }

// finish scores the final board, whose own side is the one to move.
func (r *Result) finish(start *Start, final board, plies int, stuck bool) {
	r.Plies, r.Lead, r.Outcome = plies, final.lead(), Draw
	if stuck {
		r.Outcome = Loss
	}
	if plies%2 == 1 {
		r.Lead, r.Outcome = -r.Lead, -r.Outcome
	}
	r.Lead += start.hiddenLead
}
