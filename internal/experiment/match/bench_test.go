package match

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

// BenchmarkSummarise reads journals of games of the usual length, 14 kB each,
// and prints their table. The larger one takes 1.4 GB of temporary disk.
func BenchmarkSummarise(b *testing.B) {
	for _, games := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			dir := writeJournal(b, games)
			debug.FreeOSMemory()
			peak := watchHeap()
			for b.Loop() {
				report := readReport(b, dir)
				check(b, report.Sheet().Print(io.Discard))
				if report.Total.Games() != games {
					b.Fatalf("%d games, want %d", report.Total.Games(), games)
				}
			}
			b.ReportMetric(float64(peak())/(1<<20), "peak-heap-MB")
		})
	}
}

func writeJournal(b *testing.B, games int) string {
	plies := make([]arena.Ply, 130)
	for i := range plies {
		figures := map[string]float64{"value": 0.123, "playouts": 70123}
		plies[i] = arena.Ply{Move: "b2-b3", Elapsed: 100123456, Figures: figures, PV: "b2-b3 c4-c5 a1-a2 d7-d8"}
	}
	plan := runner.Plan{Command: Command, Settings: settings{Games: games, ByBoard: true}, Engines: arena.Engines{{}}}
	run, err := runner.Open(plan, runner.Options{Dir: b.TempDir(), Play: func(_ context.Context, _ arena.Job) (arena.Game, error) {
		game := arena.Game{Result: arena.Result{Winner: arena.A, Scores: [2]float64{1.1, 0}}, Plies: plies}
		game.Usage[arena.A] = arena.Usage{Plies: 65, Thinking: 65e8, Slowest: 1e8, Playouts: 4e6, CPU: 65e8, PeakMemory: 1 << 26}
		game.Usage[arena.B] = game.Usage[arena.A]
		return game, nil
	}})
	check(b, err)
	boards, err := paired.BoardSet{Variant: arena.VariantOf("hw2")}.Load()
	check(b, err)
	check(b, run.Play(b.Context(), paired.Pairing{Variant: arena.VariantOf("hw2")}.Jobs(boards, games/2), func(arena.Result) error { return nil }))
	check(b, run.Close())
	return run.Dir()
}

// watchHeap samples the heap until the function that it returns is asked for the peak.
func watchHeap() func() uint64 {
	answer := make(chan uint64)
	go func() {
		var memory runtime.MemStats
		for peak := uint64(0); ; {
			runtime.ReadMemStats(&memory)
			peak = max(peak, memory.HeapInuse)
			select {
			case answer <- peak:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-answer }
}
