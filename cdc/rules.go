package cdc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Rules is a set of draw rules: one of the constants, perhaps changed by
// [Rules.WithQuietLimit] or [Rules.WithRepetitions], and then no longer equal to it.
type Rules uint16

const (
	// HW2 is the assignment's wording: a draw after 60 quiet plies, or when a
	// position occurs for the third time.
	HW2 Rules = iota
	// Server2021 is what the course's server did: a draw after 60 quiet plies,
	// or when one run of quiet plies is played three times in a row.
	Server2021
	// Final2016 is the 2016 platform's: a draw after 30 quiet plies, or when a
	// run of quiet plies that was played three times in a row begins again.
	Final2016
	// Olympiad is the Computer Olympiad's of 2022: a draw after 180 quiet plies,
	// or when a position occurs for the third time.
	Olympiad
	// NTU2025 is what the course's referee of 2025 does: a draw after 30 quiet plies
	// with no capture between them, and none by repetition. A side with no move loses
	// even if it is not its turn. A draw scores 0.4, and there is no bonus.
	NTU2025
)

var (
	rulesNames  = []string{HW2: "hw2", Server2021: "server2021", Final2016: "final2016", Olympiad: "olympiad", NTU2025: "ntu2025"}
	quietLimits = []int{HW2: 60, Server2021: 60, Final2016: 30, Olympiad: 180, NTU2025: 30}
)

// RulesNames returns the names of the constants.
func RulesNames() []string { return slices.Clone(rulesNames) }

// The ranges of a rule set's two numbers.
const (
	MaxQuietLimit  = 255
	MinRepetitions = 2
	MaxRepetitions = 8
)

const (
	usualRepetitions = 3
	// Each number has a field above the constants' bits, which is zero unless the number was changed.
	repetitionsShift, limitShift       = 4, 8
	repetitionsField, limitField Rules = 0xf << repetitionsShift, 0xff << limitShift
)

// String returns the rule set's name, such as "hw2". It is "hw2:40" with a
// changed quiet limit, and "hw2:60:4" with changed repetitions.
func (r Rules) String() string {
	switch {
	case r&repetitionsField != 0:
		return fmt.Sprintf("%v:%d:%d", r.base(), r.QuietLimit(), r.Repetitions())
	case r&limitField != 0:
		return fmt.Sprintf("%v:%d", r.base(), r.QuietLimit())
	}
	return rulesNames[r]
}

// ParseRules is the inverse of [Rules.String].
func ParseRules(text string) (Rules, error) {
	name, numbers, hasLimit := strings.Cut(text, ":")
	index := slices.Index(rulesNames, name)
	if index < 0 {
		return HW2, fmt.Errorf("%q is not a rule set: want %s", text, strings.Join(rulesNames, " or "))
	}
	if !hasLimit {
		return Rules(index), nil
	}
	limit, repetitions, hasRepetitions := strings.Cut(numbers, ":")
	plies, err := strconv.Atoi(limit)
	if err != nil {
		return HW2, fmt.Errorf("%q is not a number of quiet plies", limit)
	}
	rules, err := Rules(index).WithQuietLimit(plies)
	if err != nil || !hasRepetitions {
		return rules, err
	}
	times, err := strconv.Atoi(repetitions)
	if err != nil {
		return HW2, fmt.Errorf("%q is not a number of repetitions", repetitions)
	}
	return rules.WithRepetitions(times)
}

// QuietLimit returns how many plies in a row with no capture or flip draw.
func (r Rules) QuietLimit() int { return cmp.Or(int(r>>limitShift), quietLimits[r.base()]) }

// WithQuietLimit returns the same rules with another [Rules.QuietLimit].
func (r Rules) WithQuietLimit(plies int) (Rules, error) {
	switch {
	case plies < 1 || plies > MaxQuietLimit:
		return r, fmt.Errorf("a limit of %d quiet plies is not from 1 to %d", plies, MaxQuietLimit)
	case plies == r.base().QuietLimit():
		return r &^ limitField, nil
	}
	return r&^limitField | Rules(plies)<<limitShift, nil
}

// Repetitions returns how many times a position or a run of plies, whichever the
// rule set counts, must come for a draw. It is three in each of the constants but
// [NTU2025], whose zero means that no repetition draws.
func (r Rules) Repetitions() int {
	if times := int(r & repetitionsField >> repetitionsShift); times > 0 || r.base() == NTU2025 {
		return times
	}
	return usualRepetitions
}

// WithRepetitions returns the same rules with another [Rules.Repetitions].
func (r Rules) WithRepetitions(times int) (Rules, error) {
	switch {
	case times < MinRepetitions || times > MaxRepetitions:
		return r, fmt.Errorf("%d repetitions are not from %d to %d", times, MinRepetitions, MaxRepetitions)
	case times == r.base().Repetitions():
		return r &^ repetitionsField, nil
	}
	return r&^repetitionsField | Rules(times)<<repetitionsShift, nil
}

// DrawComesFirst reports whether a ply that reaches the quiet limit draws even
// if it leaves the opponent no move.
func (r Rules) DrawComesFirst() bool { return r.base() == Final2016 || r.base() == NTU2025 }

// FlipRestartsCount reports whether a flip sets the count of quiet plies back to
// zero, as a capture does. If not, it leaves the count as it is.
func (r Rules) FlipRestartsCount() bool { return r.base() != NTU2025 }

func (r Rules) base() Rules { return r &^ (repetitionsField | limitField) }

// Ending is the reason why a game is over.
type Ending uint8

// The endings. NoMove is a loss for the side that has none; the last two are draws.
const (
	Unfinished Ending = iota
	NoMove
	QuietLimit
	Repetition
)

// String returns "unfinished", "no-move", "quiet-limit" or "repetition".
func (e Ending) String() string {
	return [...]string{"unfinished", "no-move", "quiet-limit", "repetition"}[e]
}

// The homework's points.
const (
	WinPoints  = 1.0
	DrawPoints = 0.2
	// MaxBonus is the bonus for a lead of FullMaterial.
	MaxBonus = 0.3
	// FullMaterial is the value of one side's 16 pieces.
	FullMaterial = 1943
)

// Points returns what a draw scores, and the most that a win does.
func (r Rules) Points() (draw, most float64) {
	if r.base() == NTU2025 {
		return 0.4, WinPoints
	}
	return DrawPoints, WinPoints + MaxBonus
}

// Score returns a side's points in a game that ended in p. They are those of
// [Position.Score], except under [NTU2025].
func (r Rules) Score(p Position, side, winner Color) float64 {
	draw, win := r.Points()
	switch {
	case r.base() != NTU2025 || side == NoColor:
		return p.Score(side, winner)
	case winner == side:
		return win
	case winner == NoColor:
		return draw
	}
	return 0
}

// Score returns the homework's points for a side in a game that ended in p.
// The winner of a draw is [NoColor], which itself scores nothing.
func (p Position) Score(side, winner Color) float64 {
	if side == NoColor {
		return 0
	}
	lead := max(0, p.Material(side)-p.Material(side.Opponent()))
	bonus := float64(lead) * MaxBonus / FullMaterial
	switch winner {
	case side:
		return WinPoints + bonus
	case NoColor:
		return DrawPoints + bonus
	}
	return 0
}
