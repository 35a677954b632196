package player

import (
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

// eachBoard reports the median, over the ten boards, of what a function measures on each.
func eachBoard(b *testing.B, faceDown int, unit string, measure func(game *cdc.Game) float64) {
	all, err := boards.All()
	if err != nil {
		b.Fatal(err)
	}
	var figures []float64
	for b.Loop() {
		for i, board := range all {
			figures = append(figures, measure(cdc.NewGame(deal.Covered(uint64(i), board.Position, faceDown), cdc.HW2)))
		}
	}
	slices.Sort(figures)
	b.ReportMetric((figures[len(figures)/2]+figures[(len(figures)-1)/2])/2, unit)
}

// speed returns the effort a second that a player logs for a new game's first ply.
func speed(player *Player, log *strings.Builder, game *cdc.Game) float64 {
	player.NewGame()
	log.Reset()
	began := time.Now()
	player.Choose(game, protocol.Allowance{})
	return float64(effortIn(log.String())) / time.Since(began).Seconds()
}

var searches = []struct {
	name, args, unit string
	faceDown         int
}{
	{"mcts", "--weak-odds 0", "positions/s", 0},
	{"negascout", "--search negascout", "positions/s", 0},
	{"negascout-half-down", "--search negascout", "positions/s", 16},
	{"classic", "--preset classic", "playouts/s", 0},
}

func BenchmarkSearch(b *testing.B) {
	for _, s := range searches {
		b.Run(s.name, func(b *testing.B) {
			var log strings.Builder
			player := newPlayer(b, &log, s.args+" --memory 1024 --time 200ms")
			eachBoard(b, s.faceDown, s.unit, func(game *cdc.Game) float64 { return speed(player, &log, game) })
		})
	}
}

// BenchmarkThreads compares two threads with one, which take turns at 3 s a board.
func BenchmarkThreads(b *testing.B) {
	for _, s := range searches {
		b.Run(s.name, func(b *testing.B) {
			var log strings.Builder
			args := s.args + " --memory 1024 --time 3s --leaves 1500000 --threads " // so that both search a leaf one ply deep, as two do by default
			one, two := newPlayer(b, &log, args+"1"), newPlayer(b, &log, args+"2")
			eachBoard(b, s.faceDown, "ratio", func(game *cdc.Game) float64 { return speed(two, &log, game) / speed(one, &log, game) })
		})
	}
}
