package player

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

func TestPonderingLeavesItsTreeToTheNextPly(t *testing.T) {
	for _, args := range []string{"--weak-odds 0 --playouts 20000", "--preset classic --solver on"} {
		var kept [2]int64
		for i := range kept {
			player, game := newPlayer(t, io.Discard, args), cdc.NewGame(deal.Random(1), cdc.HW2)
			line := analyze(t, player, game).Line
			if play(t, game, line[0]); i == 1 {
				player.Ponder(game, nil)
			}
			play(t, game, line[1])
			result := analyze(t, player, game)
			for _, candidate := range result.Candidates {
				kept[i] += candidate.Visits
			}
			kept[i] -= int64(result.Playouts)
		}
		if kept[0] <= 0 || kept[1] <= kept[0] {
			t.Errorf("%s: %d visits were kept after pondering, and %d without", args, kept[1], kept[0])
		}
	}
}

func TestPonderingSparesNegaScoutNodesAndIsNotLogged(t *testing.T) {
	var nodes [2]int
	for i := range nodes {
		for seed := range uint64(4) {
			var log strings.Builder
			player, game := newPlayer(t, &log, "--search negascout --max-depth 6 --playouts 1000000"), cdc.NewGame(deal.Random(seed), cdc.HW2)
			if play(t, game, player.Choose(game, protocol.Allowance{})); i == 1 {
				player.Ponder(game, nil)
			}
			line := strings.Fields(regexp.MustCompile(`pv (.*)\n$`).FindStringSubmatch(log.String())[1])
			if strings.Count(log.String(), "\n") != 1 {
				t.Fatalf("the log has more than the move:\n%s", &log)
			}
			reply, err := cdc.ParsePly(line[1])
			if err != nil {
				t.Fatal(err)
			}
			play(t, game, reply.Move)
			log.Reset()
			player.Choose(game, protocol.Allowance{})
			nodes[i] += effortIn(log.String())
		}
	}
	if nodes[1] >= nodes[0] {
		t.Errorf("%d nodes after pondering, and %d without", nodes[1], nodes[0])
	}
}

// A clock that is down to its reserve allows a nanosecond. The next ply has no time to sort out a large tree then.
func TestPonderingOnASpentClockGrowsNextToNothing(t *testing.T) {
	player, game := newPlayer(t, io.Discard, "--preset classic --time 1s"), cdc.NewGame(deal.Random(1), cdc.HW2)
	play(t, game, player.Choose(game, protocol.GameClock.Allowance(time.Minute, time.Second, game)))
	player.Ponder(game, nil)
	result, err := player.searchers[MCTS].(*treeSearcher).analyze(&task{game: game, goal: player.last.goal})
	if err != nil || result.Nodes > 1000 {
		t.Errorf("pondering left %d nodes, with error %v", result.Nodes, err)
	}
}

// The budget would last for hours, so the test ends only if pondering does when it is told to.
func TestPonderingOnThreadsStopsAndPlayGoesOn(t *testing.T) {
	for _, args := range everySearch {
		player, game := newPlayer(t, io.Discard, args+" --ponder on --threads 2 --playouts 200 --leaves 1000000000"), cdc.NewGame(cdc.Initial(), cdc.HW2)
		opponent, secret := newPlayer(t, io.Discard, "--playouts 200"), deal.Random(2)
		for game.Len() < 4 {
			var pondering protocol.Pondering
			playOn(t, player, game, secret)
			player.last.budget.Playouts = protocol.MaxPlayouts
			pondering.Start(player, game)
			playOn(t, opponent, game, secret)
			pondering.Stop()
		}
	}
}
