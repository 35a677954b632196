package viewer

import (
	"net/http"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/present/treeview"
	"darkchess/mcts"
)

// stepView is what a tree's last iteration did.
type stepView struct {
	// Path leads to the leaf. Its first Kept moves were not chosen anew, as a burst went on below them.
	Path []string `json:"path"`
	Kept int      `json:"kept"`
	// Value is for the side that moved to the leaf.
	Value float64 `json:"value"`
	// Source is "playouts", "evaluation", "ending", "proof" or "transposition".
	Source   string `json:"source"`
	Playouts int    `json:"playouts"`
	// Updates has the root and each node of the path. It is empty if a budget of one iteration
	// less makes another search, by solving fewer endgame tables.
	Updates []update `json:"updates"`
}

// update is a node in the tree of one iteration less, and in this one.
type update struct {
	Before treeview.Node `json:"before"`
	After  treeview.Node `json:"after"`
	// Expanded is set if the node has just got its children.
	Expanded bool `json:"expanded"`
	// Credited counts the children whose RAVE mean has more visits.
	Credited int `json:"credited"`
	// Pruned and Restored name the children that pruning has dropped, or has let back in.
	Pruned   []string `json:"pruned,omitempty"`
	Restored []string `json:"restored,omitempty"`
}

// explain compares a tree with the one before it, which is still kept if the page has stepped from there.
func (s *server) explain(r *http.Request, grownBy recipe, t *tree) (*stepView, error) {
	step := &stepView{Kept: t.last.Kept, Value: -t.last.Value, Playouts: t.last.Playouts, Updates: []update{}}
	for _, move := range t.last.Path {
		step.Path = append(step.Path, player.MoveText(move))
	}
	var before *mcts.Node[cdc.Move]
	sameSearch := true
	if grownBy.iterations = t.Iterations - 1; grownBy.iterations > 0 {
		earlier, err := s.treeOf(r, grownBy)
		if err != nil {
			return nil, err
		}
		s.trees.find(t.key) // so that the earlier one is dropped first
		before, sameSearch = &earlier.Root, earlier.digest == t.digestBefore
	}
	updates := updatesAlong(step.Path, "", before, t.Root)
	if step.Source = sourceOf(t.last, updates[len(updates)-1].After); sameSearch {
		step.Updates = updates
	}
	return step, nil
}

func sourceOf(iteration mcts.Iteration[cdc.Move], leaf treeview.Node) string {
	switch {
	case iteration.Playouts > 0:
		return "playouts"
	case iteration.Over:
		return "ending"
	case !iteration.Known:
		return "evaluation"
	case leaf.State == "proven":
		return "proof"
	}
	return "transposition"
}

// updatesAlong follows a path from a move's node. before is nil if the earlier tree lacks it.
func updatesAlong(path []string, move string, before *mcts.Node[cdc.Move], after mcts.Node[cdc.Move]) []update {
	u, children := update{After: treeview.NodeOf(after, move)}, after.Children()
	earlier := map[cdc.Move]*mcts.Node[cdc.Move]{}
	if before != nil {
		u.Before = treeview.NodeOf(*before, move)
		for _, child := range before.Children() {
			earlier[child.Move] = &child
		}
	}
	if len(path) == 0 {
		return []update{u}
	}
	u.Expanded = len(earlier) == 0
	for _, child := range children {
		var old mcts.Candidate[cdc.Move]
		if earlier[child.Move] != nil {
			old = earlier[child.Move].Candidate
		}
		if child.AMAFVisits > old.AMAFVisits {
			u.Credited++
		}
		if child.Pruned && !old.Pruned {
			u.Pruned = append(u.Pruned, player.MoveText(child.Move))
		} else if old.Pruned && !child.Pruned {
			u.Restored = append(u.Restored, player.MoveText(child.Move))
		}
	}
	next := children[childNamed(children, path[0])]
	return append([]update{u}, updatesAlong(path[1:], path[0], earlier[next.Move], next)...)
}
