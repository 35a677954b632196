package cdc

import (
	"fmt"
	"slices"
	"strings"
)

// Rules is a set of draw rules.
type Rules uint8

const (
	// HW2 is the assignment's wording: a draw after 60 quiet plies, or when a
	// position occurs for the third time.
	HW2 Rules = iota
	// Server2021 is what the course's server did: a draw after 60 quiet plies,
	// or when one run of quiet plies is played three times in a row.
	Server2021
)

var rulesNames = []string{HW2: "hw2", Server2021: "server2021"}

// String returns the rule set's name.
func (r Rules) String() string { return rulesNames[r] }

// ParseRules is the inverse of [Rules.String].
func ParseRules(name string) (Rules, error) {
	index := slices.Index(rulesNames, name)
	if index < 0 {
		return HW2, fmt.Errorf("%q is not a rule set: want %s", name, strings.Join(rulesNames, " or "))
	}
	return Rules(index), nil
}

// QuietLimit returns how many plies in a row with no capture or flip draw.
func (Rules) QuietLimit() int { return 60 }

// Ending is the reason why a game is over.
type Ending uint8

// The endings. NoMove is a loss for the side to move; the last two are draws.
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

// Score returns the homework's points for a side in a game that ended in p.
// The winner of a draw is [NoColor].
func (p Position) Score(side, winner Color) float64 {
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
