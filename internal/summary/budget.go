package summary

import (
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Budget is what an engine may spend on a ply. The zero value leaves that to
// the engine.
type Budget struct {
	Playouts int     `json:"playouts,omitempty"`
	Seconds  float64 `json:"seconds,omitempty"`
	// Swept says that each point of a sweep has its own time.
	Swept bool `json:"swept,omitempty"`
}

// String describes the budget, as in "10,000 playouts a ply".
func (b Budget) String() string {
	switch {
	case b.Swept:
		return "each time shown"
	case b.Playouts > 0:
		return message.NewPrinter(language.English).Sprintf("%d playouts a ply", b.Playouts)
	case b.Seconds > 0:
		return time.Duration(b.Seconds*float64(time.Second)).Round(time.Microsecond).String() + " a ply"
	default:
		return "its own budget"
	}
}
