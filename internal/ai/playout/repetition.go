package playout

import (
	"cmp"

	"darkchess/cdc"
)

// A move's code is the square it steps to (or jumps over) and these flags.
const (
	codeVertical = 1 << 5
	codeForward  = 1 << 6 // towards higher squares
	codeCapture  = 1 << 7
)

// repetition is the server2021 repetition test in constant time.
//
// A run of quiet plies can be played again only if each side's pieces are back
// on the same squares, which on a grid takes an even number of steps. So the
// period is a multiple of four, and only 4, 8, 12 and 16 fit three times under
// the homework's quiet limit. Longer ones, which a random game all but never
// repeats, are overlooked. Each of the four gets one byte of a word.
type repetition struct {
	// history[0] holds the codes played 4, 8, 12 and 16 plies before the next
	// ply, history[1] those for the ply after it, and so on.
	history [4]uint32
	// runs counts, for each period, the latest plies that equal the ply one
	// period before them.
	runs uint32
}

const (
	lowBytes  = 0x01010101
	highBytes = 0x80808080
	periods   = 16<<24 | 12<<16 | 8<<8 | 4
	// longestRepetition is the most plies that a repetition spans. With no more replayed, a run stays clear of its high bit.
	longestRepetition = 16 * cdc.MaxRepetitions
)

// longestRuns returns, for each period, the run that is one ply short of a draw. Where no
// repetition draws, the most that can be counted outlast the quiet limit.
func longestRuns(rules cdc.Rules) uint32 {
	return uint32(cmp.Or(rules.Repetitions(), cdc.MaxRepetitions)-1)*periods - lowBytes
}

// noMoves is the test before any move: no quiet move has the code of a capture.
var noMoves = repetition{history: [4]uint32{unmatched, unmatched, unmatched, unmatched}}

const unmatched = codeCapture * lowBytes

// newRepetition replays the game's latest quiet plies.
func newRepetition(game *cdc.Game) repetition {
	r := noMoves
	for i := game.Len() - min(game.Quiet(), game.Rules().QuietLimit(), longestRepetition); i < game.Len(); i++ {
		code, oldest := stepCode(game.Ply(i).Move), r.history[0]
		r.history = [4]uint32{r.history[1], r.history[2], r.history[3], oldest<<8 | code}
		r.runs = extendRuns(r.runs, oldest, code)
	}
	return r
}

func stepCode(move cdc.Move) uint32 {
	code := uint32(move.To())
	if move.From().File() == move.To().File() {
		code |= codeVertical
	}
	if move.To() > move.From() {
		code |= codeForward
	}
	return code
}

// extendRuns adds one to each run whose earlier code equals that of a quiet
// move, and clears the others.
func extendRuns(runs, earlier, code uint32) uint32 {
	differing := earlier ^ code*lowBytes
	equal := ^((differing&^highBytes + ^uint32(highBytes)) | differing) & highBytes >> 7
	return (runs + equal) & (equal * 0xff)
}

// exceeds reports whether any run is longer than its byte of longest.
func exceeds(runs, longest uint32) bool { return (runs+(^uint32(highBytes)-longest))&highBytes != 0 }
