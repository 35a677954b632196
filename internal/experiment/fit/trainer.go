package fit

import (
	"sync"
	"sync/atomic"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
)

// A batch has a fixed number of parts, so that its sum, and with it the result,
// does not depend on the number of workers.
const (
	batchParts, partSize = 8, 512
	batchSize            = batchParts * partSize
)

// network is one of those that are fitted. They share no weights. Each begins with its [eval.Sight].
type network struct {
	// means and squares are the optimiser's averages.
	weights, means, squares []float32
	// A part's gradient is in two pieces: its sight's is in sights, and the rest in gradients.
	// The whole batch's is added up in the first of those.
	gradients [batchParts][]float32
	sights    [batchParts]sightSlopes
	// learn adds the gradient of some examples to that of a part.
	learn func(part int, examples []example)
}

// newNetwork takes a function that adds an example's gradient, with a model of type M as its scratch space.
func newNetwork[W, M any](weights *W, learn func(model *M, weights *W, e *example, gradient *W, sight *sightSlopes)) *network {
	// Objects this large start on a cache line, and so do their rows.
	type scratch struct {
		gradient W
		model    M
	}
	var parts [batchParts]*scratch
	flat := eval.Flat(weights)
	n := &network{weights: flat, means: make([]float32, len(flat)), squares: make([]float32, len(flat))}
	for i := range parts {
		parts[i] = new(scratch)
		n.gradients[i] = eval.Flat(&parts[i].gradient)
	}
	n.learn = func(part int, examples []example) {
		for i := range examples {
			learn(&parts[part].model, weights, &examples[i], &parts[part].gradient, &n.sights[part])
		}
	}
	return n
}

func newNetworks(weights *eval.Weights, plan Plan) []*network {
	phase := func(networks *eval.Networks, faceDown bool) *network {
		return newNetwork(networks, func(m *valueModel, w *eval.Networks, e *example, gradient *eval.Networks, sight *sightSlopes) {
			if e.isCalm() && (e.board.FaceDown != 0) == faceDown {
				m.learn(w, e, gradient, sight)
			}
		})
	}
	networks := []*network{newNetwork(&weights.Policy, (*policyModel).learn), phase(&weights.FaceDown, true)}
	if !plan.KeepFaceUp {
		networks = append(networks, phase(&weights.FaceUp, false))
	}
	return networks
}

// train takes one step for each network.
func train(networks []*network, batch *[batchSize]example, adam *vector.Adam, workers int) {
	share(len(networks)*batchParts, workers, func(task int) {
		part := task % batchParts
		networks[task/batchParts].learn(part, batch[part*partSize:][:partSize])
	})
	share(len(networks)*(observerKinds+1), workers, func(task int) {
		// The last kinds, face-down squares and soldiers, take longest, and so start first.
		if n, kind := networks[task%len(networks)], observerKinds-1-task/len(networks); kind >= 0 {
			n.stepSight(kind, adam)
		} else {
			n.stepRest(adam)
		}
	})
}

// share has some workers do a number of tasks, which they take in order.
func share(tasks, workers int, do func(task int)) {
	var (
		taken atomic.Int32
		group sync.WaitGroup
	)
	work := func() {
		for task := int(taken.Add(1)); task <= tasks; task = int(taken.Add(1)) {
			do(task - 1)
		}
	}
	for range min(workers, tasks) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

// stepSight moves the rows of one kind of observer.
func (n *network) stepSight(kind int, adam *vector.Adam) {
	for part := range n.sights {
		n.sights[part].drain(kind, n.gradients[0])
	}
	n.step(adam, kind*kindStride, kindStride)
	n.step(adam, firstSquares+kind*squaresStride, squaresStride)
}

// stepRest moves the weights after the sight.
func (n *network) stepRest(adam *vector.Adam) {
	total := n.gradients[0][sightSize:]
	for _, gradient := range n.gradients[1:] {
		rest, whole := gradient[sightSize:], len(total)/vector.Block*vector.Block
		addScaled(total[:whole], rest, 1)
		for i := whole; i < len(total); i++ {
			total[i] += rest[i]
		}
		clear(rest)
	}
	n.step(adam, sightSize, len(total))
}

func (n *network) step(adam *vector.Adam, first, count int) {
	adam.Step(n.weights[first:], n.means[first:], n.squares[first:], n.gradients[0][first:][:count])
}
