package cluster

import (
	"context"
	"io"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/arena/scripted"
)

// BenchmarkQueue sends 10,000 jobs to 50 workers, each with its own connection.
// "engines" starts scripted engines for a game of one ply. "queue" starts none, and
// returns a whole game's worth of plies, so it is the coordinator's and the server's own limit.
func BenchmarkQueue(b *testing.B) {
	const workers, games = 50, 10_000
	winInOne, err := cdc.ParsePosition(strings.Repeat("-", 28) + "CK-p r")
	check(b, err)
	for _, kind := range []string{"engines", "queue"} {
		b.Run(kind, func(b *testing.B) {
			f, worker := newFarm(b), Worker{}
			f.ackWait = DefaultAckWait
			f.engines, err = arena.NewEngines(b.Context(), []string{scripted.Command("--greed 1")}, arena.Limits{})
			check(b, err)
			jobs := f.jobs(games / 2)
			if kind == "queue" {
				f.engines, err = arena.NewEngines(b.Context(), []string{scripted.Bundled("--greed 0.5")}, arena.Limits{})
				check(b, err)
				jobs = f.jobs(games / 2)
				whole, err := f.engines.Play(b.Context(), jobs[0])
				check(b, err)
				b.Logf("each game has %d plies", len(whole.Plies))
				worker.Play = func(context.Context, arena.Job) (arena.Game, error) { return whole, nil }
			}
			for i := 0; kind == "engines" && i < games; i++ {
				jobs[i].Board.Position = winInOne
			}
			for range workers {
				f.hire(worker, io.Discard)
			}
			for b.Loop() {
				if results, err := f.open().Results(b.Context(), jobs); err != nil || len(results) != games {
					b.Fatal(len(results), err)
				}
			}
			b.ReportMetric(float64(games*b.N)/b.Elapsed().Seconds(), "jobs/s")
		})
	}
}
