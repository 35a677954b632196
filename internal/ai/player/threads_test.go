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
		if got := newPlayer(t, io.Discard, args+" --threads 3 --playouts 4000 --weak-odds 0").Choose(game, protocol.Allowance{}); got.String() != "b5-c5" {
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

func TestThereAreNoMoreThreadsThanCores(t *testing.T) {
	var log strings.Builder
	tree := newPlayer(t, &log, "--preset classic --threads 256").searchers[MCTS].(*treeSearcher)
	if cores < 256 && (len(tree.threads) != cores || !strings.Contains(log.String(), fmt.Sprint("--threads 256 is cut to ", cores))) {
		t.Errorf("%d threads on %d cores, and the log is %q", len(tree.threads), cores, &log)
	}
}
