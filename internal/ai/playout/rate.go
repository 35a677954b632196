package playout

import (
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Rate measures playouts a second for about d, sharing them equally among the
// starts.
func Rate(source prng.Source, starts []cdc.Position, portable bool, d time.Duration) float64 {
	runner := NewRunner(source)
	if portable {
		runner = NewPortableRunner(source)
	}
	prepared := make([]Start, len(starts))
	for i, position := range starts {
		prepared[i] = NewStart(cdc.NewGame(position, cdc.Server2021))
	}
	results := make([]Result, 64*Lanes)
	playouts, began := 0, time.Now()
	for {
		for i := range prepared {
			runner.Run(&prepared[i], results)
			playouts += len(results)
		}
		if elapsed := time.Since(began); elapsed > d {
			return float64(playouts) / elapsed.Seconds()
		}
	}
}
