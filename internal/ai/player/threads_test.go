package player

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

// effortIn adds up the nodes, positions or playouts of a log.
func effortIn(log string) (total int) {
	for _, found := range regexp.MustCompile(`(?:nodes|positions|playouts) (\d+)`).FindAllStringSubmatch(log, -1) {
		count, _ := strconv.Atoi(found[1])
		total += count
	}
	return total
}

func TestThreadsFindTheTactic(t *testing.T) {
	for _, args := range everySearch {
		game := gameFrom(t, "---g/----/----/-Pk-/----/----/-Rn-/G--- r", cdc.HW2, "")
		if got := newPlayer(t, io.Discard, args+" --threads 3 --playouts 4000").Choose(game, protocol.Allowance{}); got.String() != "b5-c5" {
			t.Errorf("%s: played %v, and left the king", args, got)
		}
	}
}

// This is mostly for the race detector. The budgets outlast a turn of Go's scheduler there, so the threads meet on one core too.
func TestThreadsPlayThroughFlipsTablesAndHope(t *testing.T) {
	for _, args := range everySearch {
		for _, game := range []*cdc.Game{
			cdc.NewGame(deal.Covered(1, deal.Random(1), 8), cdc.HW2),
			gameFrom(t, "----/----/----/----/-G--/---P/m---/--P- r", cdc.HW2, ""),
			cdc.NewGame(deal.Random(1), cdc.HW2),
		} {
			playOn(t, newPlayer(t, io.Discard, args+" --threads 2 --weak-odds 100 --playouts 5000"), game, deal.Random(1))
		}
	}
}

// playOn plays a ply of a game whose face-down pieces lie as in secret.
func playOn(t testing.TB, player *Player, game *cdc.Game, secret cdc.Position) {
	t.Helper()
	move := player.Choose(game, protocol.Allowance{})
	if err := game.Play(cdc.Ply{Move: move, Revealed: secret.At(move.To())}); err != nil {
		t.Fatal(err)
	}
}

// middleGames returns plies 0, 10 ... 40 of some quick games.
func middleGames(b *testing.B, faceDown int) (games []*cdc.Game) {
	for seed := range uint64(8) {
		secret := deal.Random(seed)
		quick, game := newPlayer(b, io.Discard, "--search negascout --playouts 300"), cdc.NewGame(deal.Covered(seed, secret, faceDown), cdc.HW2)
		for ; game.Len() <= 40 && game.Ending() == cdc.Unfinished; playOn(b, quick, game, secret) {
			if game.Len()%10 == 0 {
				games = append(games, game.Clone())
			}
		}
	}
	return games
}

// BenchmarkThreads counts the nodes, positions or playouts of one thread and of two, which take turns at 0.1 s a position.
func BenchmarkThreads(b *testing.B) {
	for _, c := range []struct {
		name, args string
		faceDown   int
	}{{"negascout", "--search negascout", 24}, {"mcts", "--weak-odds 0", 0}, {"classic", "--preset classic", 0}} {
		b.Run(c.name, func(b *testing.B) {
			var logs [2]strings.Builder
			var players [2]*Player
			for i := range players {
				players[i] = newPlayer(b, &logs[i], fmt.Sprint(c.args, " --memory 1024 --reuse off --tables off --time 100ms --threads ", i+1))
			}
			for games, i := middleGames(b, c.faceDown), 0; b.Loop(); i++ {
				for _, player := range players {
					player.Choose(games[i%len(games)], protocol.Allowance{})
				}
			}
			one, two := float64(effortIn(logs[0].String())), float64(effortIn(logs[1].String()))
			b.ReportMetric(one/float64(b.N), "one/ply")
			b.ReportMetric(two/float64(b.N), "two/ply")
			b.ReportMetric(two/one, "ratio")
		})
	}
}

func TestThereAreNoMoreThreadsThanCores(t *testing.T) {
	var log strings.Builder
	tree := newPlayer(t, &log, "--preset classic --threads 256").searchers[MCTS].(*treeSearcher)
	if cores < 256 && (len(tree.threads) != cores || !strings.Contains(log.String(), fmt.Sprint("--threads 256 is cut to ", cores))) {
		t.Errorf("%d threads on %d cores, and the log is %q", len(tree.threads), cores, &log)
	}
}
