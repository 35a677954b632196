package mcts

// Iteration has valued its leaf, and is about to update the tree.
type Iteration[M Move] struct {
	// Root lacks what a burst has not backed up yet. It and Path can be read only during the observer's call.
	Root Node[M]
	// Path leads to the leaf. Its first Kept moves were not chosen anew, as a burst goes on below them.
	Path []M
	Kept int
	// Value is for the side to move at the leaf. It is the mean of some Playouts, unless that number is zero.
	Value    float64
	Playouts int
	// Known is set if the tree had the value, by a proof or a transposition, and Over if the game has ended.
	Known, Over bool
}

// Observe has every later iteration reported. It is for runs on one thread.
func (s *Search[M]) Observe(observer func(Iteration[M])) {
	var path []M
	s.observer = func(found sample[M]) {
		seen := Iteration[M]{Root: s.Root(), Path: path[:0], Value: found.mean(), Playouts: len(found.playouts), Known: s.last().isKnown(), Over: found.over}
		for i := 1; i < len(s.path); i++ {
			if seen.Path = append(seen.Path, s.path[i].edge.move); s.path[i].found.visits > 0 {
				seen.Kept = i
			}
		}
		path = seen.Path
		observer(seen)
	}
}
