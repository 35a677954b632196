package prover

import (
	"slices"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
)

// Part is a position with black to move, and how its proof stands.
type Part struct {
	Moves []rules.Square
	// Left is the proof number: about how many of black's moves must still be chosen. It is zero if the part is won or has not been looked at.
	Left float64
	plan plan.Plan
}

// Won reports whether the part is proved.
func (p Part) Won() bool { return p.plan.Exists() }

// Hopeless reports whether the prover has given the part up.
func (p Part) Hopeless() bool { return p.Left >= hopeless }

// Progress is how the work stands.
type Progress struct {
	Whole Part
	// Parts holds, for the empty board, each of white's replies to the centre but their images.
	Parts []Part
	// Stored counts the positions in the work file.
	Stored int
}

// Progress may be called during a run.
func (p *Prover) Progress() Progress {
	part := func(moves ...rules.Square) Part {
		r := p.store.find(keyOf(boardAfter(moves)))
		return Part{moves, r.number, r.plan}
	}
	progress := Progress{Whole: part(p.from...), Stored: p.store.size()}
	if p.dictated {
		p.lock.Lock()
		progress.Whole.Left = p.root.number
		p.lock.Unlock()
	} else if len(p.from) == 0 {
		const middle = rules.Size / 2
		for y := range middle {
			for x := y; x <= middle; x++ {
				progress.Parts = append(progress.Parts, part(rules.At(middle, middle), rules.At(x, y)))
			}
		}
	}
	return progress
}

// Won returns the parts that are proved.
func (p Progress) Won() []Part {
	return slices.DeleteFunc(slices.Clone(p.Parts), func(part Part) bool { return !part.Won() })
}

// Proof claims the whole if that is won, and otherwise the parts that are. It is nil if there are none.
func (p Progress) Proof() *proof.Proof {
	parts := p.Won()
	if p.Whole.Won() {
		parts = []Part{p.Whole}
	}
	if len(parts) == 0 {
		return nil
	}
	steps, claims := plan.NewList(), make([]proof.Claim, len(parts))
	for i, part := range parts {
		claims[i].Start = steps.Add(part.plan)
		for pair := range slices.Chunk(part.Moves, 2) {
			claims[i].Attacker, claims[i].Defender = append(claims[i].Attacker, plan.Point(pair[0])), append(claims[i].Defender, plan.Point(pair[1]))
		}
	}
	return &proof.Proof{Size: rules.Size, Claims: claims, Steps: steps.Steps}
}
