package mcts

// Predictable is a [Game] in which one player's moves can be predicted. At that player's nodes most visits
// follow the prediction, so a node's mean is what that player is likely to get, and not the most that it could.
type Predictable[M Move] interface {
	// Trust returns the share of visits that follow the prediction at this position. The rest look for the best move,
	// as at any other node. It is zero for a player who is not predicted.
	Trust() float64
	// Predict writes the chance that each legal move is played. It is asked when a node is expanded, and
	// again whenever the node's visits have grown fourfold, so that it can spend more where the search goes.
	Predict(chances []float64, moves []M, visits float64)
}

// firstRevision is the number of visits at which a prediction is first asked for again.
const firstRevision = 16

func (w *worker[M]) trust() float64 {
	if w.predictable == nil {
		return 0
	}
	return w.predictable.Trust()
}

// followsPrediction draws whether this visit of the path's last node does.
func (w *worker[M]) followsPrediction() bool {
	trust := w.trust()
	return trust > 0 && w.random.Float64() < trust
}

// predict makes the chances of a node's moves their priors.
func (w *worker[M]) predict(n *node[M]) {
	children := w.tree.children(n)
	w.moves, w.weights = w.moves[:0], append(w.weights[:0], make([]float64, len(children))...)
	for i := range children {
		w.moves = append(w.moves, children[i].move)
	}
	w.predictable.Predict(w.weights, w.moves, n.visits)
	for i, chance := range w.weights {
		children[i].prior = float32(chance)
	}
	for n.visits >= n.nextRevision() {
		n.revisions++
	}
}

func (n *node[M]) nextRevision() float64 { return float64(uint64(firstRevision) << (2 * n.revisions)) }

// nextPredicted keeps the children's visits in proportion to their chances, by the Sainte-Laguë method.
func (w *worker[M]) nextPredicted(n *node[M]) *node[M] {
	if n.visits >= n.nextRevision() {
		w.predict(n)
	}
	children, next := w.tree.children(n), 0
	for i := range children {
		if float64(children[i].prior)*(children[next].visits+0.5) > float64(children[next].prior)*(children[i].visits+0.5) {
			next = i
		}
	}
	child := n.admit(children, next)
	child.role = ordinary
	return child
}
