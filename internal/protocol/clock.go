package protocol

import (
	"math/bits"
	"time"

	"darkchess/cdc"
)

// Allowance is what a referee's clock permits for a ply, less a safety margin.
// It is zero if there is no clock.
type Allowance struct {
	Time time.Duration
	// OfGame is set if Time is a share of a clock for the whole game.
	OfGame bool
	// Whole and Left are that clock's setting and reading, for a [Pacer]. They are zero if Left would be a guess.
	Whole, Left time.Duration
}

// ClockKind says what a referee's time setting is for. No protocol tells.
type ClockKind string

// The kinds of clock. EitherClock leaves the choice to the protocol.
const (
	EitherClock ClockKind = ""
	PlyClock    ClockKind = "ply"
	GameClock   ClockKind = "game"
)

// Allowance returns that of the side to move. setting is zero if there is no
// clock, and left matters only on a game clock.
func (k ClockKind) Allowance(setting, left time.Duration, game *cdc.Game) Allowance {
	if setting == 0 || k == PlyClock {
		return Allowance{Time: setting - setting/20} // 9.5 s of the homework's 10
	}
	return shareOfGame(setting, left, game)
}

const (
	// pliesAhead divides the spare time. A side makes about 70 plies, and the
	// early ones decide most games.
	pliesAhead = 40
	// hurriedPly is what a ply may cost when it is answered at once, with a
	// program's start or a network's delay.
	hurriedPly = 10 * time.Millisecond
	// hiccup is kept for a machine that stalls.
	hiccup = time.Second
)

// shareOfGame is a share of the time that lies above a reserve, so it can never
// use that up. The reserve pays for hurried plies through the longest game that the rules
// still allow, unless that is more than a quarter of the whole clock.
func shareOfGame(whole, left time.Duration, game *cdc.Game) Allowance {
	reserve := min(hiccup+hurriedPly*time.Duration(mostPliesLeft(game)/2), whole/4)
	return Allowance{Time: max(1, (left-reserve)/pliesAhead), OfGame: true, Whole: whole, Left: left}
}

// mostPliesLeft counts a whole run of quiet plies before every capture and flip.
func mostPliesLeft(game *cdc.Game) int {
	position := game.Position()
	events := bits.OnesCount32(^position.Bitboard(cdc.Empty)) + bits.OnesCount32(position.Bitboard(cdc.FaceDown))
	return events * game.Rules().QuietLimit()
}
