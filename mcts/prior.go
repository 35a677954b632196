package mcts

// Prior is progressive bias (Chaslot et al., 2008): a child with n visits gets a
// bonus of Weight * Batch / (k*n), if it was the k-th to be admitted. Children
// are admitted by promise, so this favours the promising ones until playouts
// take over. Ranks, unlike values, mean the same in every position.
type Prior struct {
	On     bool
	Weight float64
}

func (s *Search[M]) bias(child *node[M], rank int) float64 {
	if !s.config.Prior.On {
		return 0
	}
	return float64(s.config.Prior.Weight*float64(s.config.Batch)) / float64(float64(rank+1)*child.visits)
}
