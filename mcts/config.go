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

	// Batch is the number of playouts from each leaf. Zero means one.
	Batch int
	// Memory bounds the tree, in bytes. The root's children always fit.
	Memory int64
}
