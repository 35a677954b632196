package arena

import (
	"slices"

	"darkchess/internal/base/param"
)

// Cores returns the most threads that think at once in a job, by the engines'
// --threads and --ponder. An engine that is told of them in another way counts as one.
func (es Engines) Cores(job Job) int {
	var onTurn, offTurn [2]int
	for side, player := range job.Players {
		e, _ := es.Lookup(player.Engine) // Check refuses an unknown one
		words := slices.Concat(fill(e.Words(), player.Flags))
		threads, ponders := 1, false
		for _, p := range (param.List{param.NewInt(&threads, "threads", 1, 1<<16, ""), param.NewSwitch(&ponders, "ponder", "")}) {
			_, value := lastFlag(words, p.Name)
			_ = p.Set(value) // with none, the default stands
		}
		if onTurn[side] = threads; ponders {
			offTurn[side] = threads
		}
	}
	return max(onTurn[A]+offTurn[B], onTurn[B]+offTurn[A])
}
