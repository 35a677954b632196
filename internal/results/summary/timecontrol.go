package summary

import (
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// TimeControl is how a summary's file states an engine's budget for a ply, or its
// clock for the game. The zero value leaves the time to the engine.
type TimeControl struct {
	Playouts   int     `json:"playouts,omitempty"`
	Iterations int     `json:"iterations,omitempty"`
	Seconds    float64 `json:"seconds,omitempty"`
	// GameSeconds is a clock for the whole game.
	GameSeconds float64 `json:"game_seconds,omitempty"`
	// Swept says that the study varies the budget.
	Swept bool `json:"swept,omitempty"`
}

// String describes the budget, as in "10,000 playouts a ply".
func (b TimeControl) String() string {
	switch {
	case b.Swept:
		return "each budget shown"
	case b.Playouts > 0:
		return message.NewPrinter(language.English).Sprintf("%d playouts a ply", b.Playouts)
	case b.Iterations > 0:
		return message.NewPrinter(language.English).Sprintf("%d iterations a ply", b.Iterations)
	case b.Seconds > 0:
		return formatSeconds(b.Seconds) + " a ply"
	case b.GameSeconds > 0:
		return formatSeconds(b.GameSeconds) + " a game"
	default:
		return "its own budget"
	}
}

// Unit names what the budget is measured in: "playouts", "iterations" or "time".
func (b TimeControl) Unit() string {
	switch {
	case b.Playouts > 0:
		return "playouts"
	case b.Iterations > 0:
		return "iterations"
	}
	return "time"
}

func formatSeconds(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond).String()
}
