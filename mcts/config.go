package mcts

// Config holds the search's settings. Its zero value turns every technique off.
// Visits are counted in playouts throughout.
type Config struct {
	UCT         UCT
	RAVE        RAVE
	Pruning     Pruning
	Expansion   Expansion
	Temperature Temperature
	DepthI      DepthI
	Minimax     Minimax
	Prior       Prior
	Solver      Solver

	// Caution is how many times 1/sqrt(visits) a move's value is marked down in
	// the final choice. The most visited move would not do: depth-i search hands
	// out visits by the number of replies. Zero means three.
	Caution float64
	// Batch is the number of playouts from each leaf. Zero means one.
	Batch int
	// Memory bounds the tree, in bytes. Zero means 64 MB. The root's children always fit.
	Memory int64
}
