package mcts

import (
	"errors"
	"slices"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"
)

func TestFindsTheWinningMoveInNim(t *testing.T) {
	for _, pile := range []int{5, 6, 7, 9, 10, 11} {
		result := runFor(t, newSearch(plainUCT()), newNim(pile), 20000)
		if best := result.Candidates[0]; int(best.Move) != pile%4 || best.Mean < 0.8 || result.Line[0] != best.Move {
			t.Errorf("pile %d: %+v, line %v", pile, best, result.Line)
		}
	}
}

func TestNoLegalMoveIsAnError(t *testing.T) {
	if _, err := newSearch(plainUCT()).Run(newNim(0), func(int) bool { return true }); !errors.Is(err, ErrNoMove) {
		t.Errorf("got %v", err)
	}
}

func TestASpentBudgetStillYieldsAVisitedMove(t *testing.T) {
	for _, config := range []Config{{}, {DepthI: DepthI{On: true, Depth: 3}}} {
		result := runFor(t, newSearch(config), newPicking(10, 6), 0)
		if len(result.Candidates) != 10 || result.Candidates[0].Visits != 1 {
			t.Errorf("%+v", result)
		}
	}
}

func TestAFullArenaStillYieldsAGoodMove(t *testing.T) {
	for _, memory := range []int64{1, 8192} {
		config := plainUCT()
		config.Memory = memory
		search, game := newSearch(config), newPicking(10, 4)
		for _, want := range []uint8{9, 8, 7} {
			result := runFor(t, search, game, 8000)
			if result.Line[0] != want || result.Nodes > max(11, int(memory)/48) {
				t.Errorf("%d bytes: picked %d with %d nodes", memory, result.Line[0], result.Nodes)
			}
			game.Play(want)
			search.Advance(want)
		}
	}
}

// outline lists a subtree's nodes without their places in the arena.
func outline(tree *tree[uint8], n node[uint8]) []any {
	list := []any{n.move, n.visits, n.sum, n.amaf.visits, n.count, n.width}
	for _, child := range tree.children(&n) {
		list = append(list, outline(tree, child)...)
	}
	return list
}

func TestTheSubtreeSurvivesBetweenPlies(t *testing.T) {
	search, game := newSearch(plainUCT()), newPicking(12, 12)
	for range 3 {
		result := runFor(t, search, game, 3000)
		for _, move := range result.Line[:2] {
			game.Play(move)
			search.Advance(move)
		}
		want := outline(search.tree, search.tree.nodes[search.tree.root])
		search.tree.compact()
		got := outline(search.tree, search.tree.nodes[0])
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("compacting changed the subtree:\n%s", diff)
		}
		if kept := search.tree.len(); kept != len(got)/6 || kept < 10 || kept >= result.Nodes {
			t.Errorf("kept %d nodes of %d for a subtree of %d", kept, result.Nodes, len(got)/6)
		}
	}
	if visits := runFor(t, search, game, 1).Candidates[0].Visits; visits < 10 {
		t.Errorf("the next run began afresh: %d visits", visits)
	}
}

func TestAReusedRootThatLookedOverGivesASearchedMove(t *testing.T) {
	search, game := newSearch(plainUCT()), newPicking(6, 2)
	for _, move := range runFor(t, search, game, 500).Line {
		game.Play(move)
		search.Advance(move)
	}
	if _, over := game.Outcome(); !over {
		t.Fatal("the line should end the game")
	}
	if got, want := runFor(t, search, game, 500).Line[0], slices.Max(game.AppendMoves(nil)); got != want {
		t.Errorf("picked %d, want %d", got, want)
	}
}

// A larger node would also fill classic's tree sooner, and so change its play.
func TestANodeFillsOneCacheLine(t *testing.T) {
	if size := unsafe.Sizeof(node[uint16]{}); size != cacheLine {
		t.Errorf("%d bytes", size)
	}
}
