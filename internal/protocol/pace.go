package protocol

import (
	"math/bits"
	"time"

	"darkchess/cdc"
)

// The time for a ply, in shares of the clock. A search that keeps changing its mind gains most from more.
const (
	// calmShares are for a move that has been best all along.
	calmShares = 0.3
	// changeShares are added if the best move has just changed, and fewer the longer ago that was.
	changeShares = 0.9
	// fallShares are added if the value has fallen by fullFall or more over the last two stages.
	fallShares, fullFall = 0.3, 0.05
	// mostShares end a search even within a stage.
	mostShares = 3
	// openingDivisor leaves next to nothing for the first flip, where no search has anything to go by.
	openingDivisor = 100
)

// In the whole game, a share's weight grows from the first of these to the second as the pieces are shown.
// Among few face-up pieces, a longer search gains about a fifth of what it does later.
const coveredWeight, shownWeight = 0.3, 2

const (
	// laggingPlies is the length of a very long game, for one side.
	laggingPlies = 300
	// promptPlies with no lag are counted before the first, so that a few late ones do not stop all thought.
	promptPlies = 10
	// A ply gets a sliver even of the reserve, since a move with no search is often a blunder.
	sliverDivisor, longestSliver = 2000, 500 * time.Microsecond
)

// Pacer spends one game's clock where it matters. A search reports to it in stages, each about twice as long as the last.
type Pacer struct {
	// Now tells the time.
	Now func() time.Time
	// WholeGame says that play began face down. A game cannot tell, since a face-up start may arrive as flips.
	WholeGame bool

	// overrun is what the referee has charged beyond the time granted, in so many plies. worst is the most in one.
	overrun, worst time.Duration
	plies          int
	ply            pacedPly
}

type pacedPly struct {
	left, share, most time.Duration
	began             time.Time
	// granted is how long the search has been let go on.
	granted time.Duration
	// firstStage and changed are the times of the first report, and of the last with a new move.
	firstStage, changed time.Duration
	best                cdc.Move
	values              []float64
}

// Start begins a ply, and returns its share of the clock. The allowance must have the clock's
// reading. The ply never lasts longer than limit, unless that is zero.
func (p *Pacer) Start(game *cdc.Game, allowance Allowance, limit time.Duration) (share time.Duration) {
	if p.ply.share > 0 {
		overrun := p.ply.left - allowance.Left - p.ply.granted
		p.overrun, p.worst, p.plies = max(0, p.overrun+overrun), max(p.worst, overrun), p.plies+1
	}
	share = time.Duration(p.weight(game.Position()) * float64(allowance.Left-p.reserve(allowance.Whole, game)) / pliesAhead)
	most := mostShares * share
	if sliver := max(1, min(allowance.Left/sliverDivisor, longestSliver)); share < sliver {
		share, most = sliver, sliver
	}
	if game.Position().Turn() == cdc.NoColor {
		most = max(1, share/openingDivisor)
	}
	if limit > 0 {
		most = min(most, limit)
	}
	p.ply = pacedPly{left: allowance.Left, share: share, most: most, began: p.Now()}
	return share
}

func (p *Pacer) weight(position cdc.Position) float64 {
	if !p.WholeGame {
		return 1
	}
	shown := float64(bits.OnesCount32(^position.Bitboard(cdc.FaceDown))) / cdc.NumSquares
	return coveredWeight + (shownWeight-coveredWeight)*shown*shown
}

// reserve pays for a stall, and for the lag of every ply in the longest game that the rules still allow, or if that is too
// dear in a very long one. A busy machine or a slow network shows in the overruns, less the worst, which may be a single stall.
func (p *Pacer) reserve(whole time.Duration, game *cdc.Game) time.Duration {
	assumed := min(hurriedPly, whole/4/laggingPlies) / time.Duration(p.plies+1) // until there are some
	lag := assumed + max(0, p.overrun-p.worst)/time.Duration(p.plies+promptPlies)
	forLag := min(lag*time.Duration(mostPliesLeft(game)/2), max(whole/4, lag*laggingPlies))
	return min(hiccup, whole/4) + max(whole/20, forLag)
}

// IsLate reports whether the search must stop at once.
func (p *Pacer) IsLate() bool {
	p.ply.granted = min(p.Now().Sub(p.ply.began), p.ply.most)
	return p.ply.granted == p.ply.most
}

// IsSettled takes the best move after a stage and its value, from -1 to 1, and reports whether that is enough.
// patience multiplies the shares.
func (p *Pacer) IsSettled(best cdc.Move, value, patience float64) bool {
	if p.IsLate() {
		return true
	}
	ply := &p.ply
	if len(ply.values) == 0 {
		ply.firstStage = ply.granted // what came before was other work, such as tables
	}
	searched := ply.granted - ply.firstStage
	if best != ply.best {
		ply.best, ply.changed = best, searched
	}
	ply.values = append(ply.values, value)
	recency := float64(ply.changed) / float64(max(1, searched))
	fall := min(max(0, (ply.values[max(0, len(ply.values)-3)]-value)/fullFall), 1)
	// Under a limit that is below the share, saved time would be of no use.
	return ply.most > ply.share && float64(searched) >= patience*float64(ply.share)*(calmShares+changeShares*recency+fallShares*fall)
}
