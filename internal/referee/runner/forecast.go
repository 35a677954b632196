package runner

import (
	"fmt"
	"time"

	"darkchess/internal/base/printable"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

// Forecast is the work that is left.
type Forecast struct {
	// Games counts the games that are not in the journal yet.
	Games, Workers int
	Duration       time.Duration
	// Ceiling says that an engine keeps its own time, and may well be faster.
	Ceiling bool
}

// String returns a text such as "20 games to play, 2 at once: about 2m10s".
func (f Forecast) String() string {
	text := fmt.Sprintf("%s to play, %d at once: about %v", printable.Count(f.Games, "game"), f.Workers, roughly(f.Duration))
	if f.Ceiling {
		text += ", if engines that keep their own time use all of the limit"
	}
	return text
}

// NothingLeft is a dry run's forecast when the journal has every game.
const NothingLeft = "No game is left to play."

// longestForecast keeps a sum of estimates from overflowing.
const longestForecast = 50 * 365 * 24 * time.Hour

// Estimate guesses how long [Runner.Play] would take: see [arena.Engines.Estimate].
// A caller that plays in batches can pass jobs like those that it will make.
func (r *Runner) Estimate(jobs []arena.Job) Forecast {
	var f Forecast
	for _, job := range jobs {
		if !r.journal.Has(job.ID) {
			f.Games++
			f.Duration = min(f.Duration+r.engines.Estimate(job), longestForecast)
			for _, player := range job.Players {
				f.Ceiling = f.Ceiling || r.engines.Budget(player) == protocol.Budget{}
			}
		}
	}
	f.Workers = max(1, min(r.workers(jobs), f.Games))
	f.Duration /= time.Duration(f.Workers)
	return f
}

// Announce tells the user the estimate for some jobs. Only a dry run says that all are played.
func (r *Runner) Announce(jobs []arena.Job) {
	if forecast := r.Estimate(jobs); forecast.Games > 0 {
		r.progress.notice("%v.", forecast)
	} else if r.options.DryRun {
		r.progress.notice(NothingLeft)
	}
}
