package fit

import (
	"sync"
	"sync/atomic"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
)

// A batch has a fixed number of parts, which are added up in order, so that
// its sum, and with it the result, does not depend on the number of workers.
const (
	batchParts, partSize = 8, 512
	batchSize            = batchParts * partSize
)

// network is one of those that are fitted. They share no weights. Each begins with its [eval.Sight].
type network struct {
	// means and squares are the optimiser's averages.
	weights, gradient, means, squares []float32
	// fixed holds the weights of the sight, rounded.
	fixed []int16
	// learners has one for each part that is worked on at a time.
	learners []*learner
}

// learner finds the gradient of a part of a batch.
type learner struct {
	learn func(part []example)
	// sight has the gradient of the first layer, and rest that of the weights after it.
	sight sight
	rest  []float32
}

// newNetwork takes a function that adds an example's gradient, with a model of type M as its scratch space.
func newNetwork[W, M any](weights *W, workers int, learn func(model *M, weights *W, s *sight, e *example, gradient *W)) *network {
	n := &network{weights: eval.Flat(weights), gradient: eval.Flat(new(W)), means: eval.Flat(new(W)), squares: eval.Flat(new(W))}
	n.fixed = fixedSight(n.weights)
	for range min(workers, batchParts) {
		// An object this large starts on a cache line, and so do the model's rows.
		scratch := new(struct {
			gradient W
			model    M
		})
		l := &learner{sight: sight{weights: n.fixed}, rest: eval.Flat(&scratch.gradient)[sightSize:]}
		l.learn = func(part []example) {
			for i := range part {
				learn(&scratch.model, weights, &l.sight, &part[i], &scratch.gradient)
			}
		}
		n.learners = append(n.learners, l)
	}
	return n
}

// Parts names some of the networks of [eval.Weights].
type Parts struct{ FaceUp, FaceDown, Policy bool }

func newNetworks(weights *eval.Weights, parts Parts, workers int) (networks []*network) {
	workers = max(1, workers)
	phase := func(networks *eval.Networks, faceDown bool) *network {
		return newNetwork(networks, workers, func(m *valueModel, w *eval.Networks, s *sight, e *example, gradient *eval.Networks) {
			if e.isCalm() && (e.board.FaceDown != 0) == faceDown {
				m.learn(w, s, e, gradient)
			}
		})
	}
	if parts.Policy {
		networks = append(networks, newNetwork(&weights.Policy, workers, (*policyModel).learn))
	}
	if parts.FaceDown {
		networks = append(networks, phase(&weights.FaceDown, true))
	}
	if parts.FaceUp {
		networks = append(networks, phase(&weights.FaceUp, false))
	}
	return networks
}

// train takes one step for each network. Workers beyond what one can use take on the next.
func train(networks []*network, batch []example, adam *vector.Adam, workers int) {
	share(len(networks), (workers+batchParts-1)/batchParts, func(i int) { networks[i].train(batch, adam) })
}

// train adds up the parts' gradients as soon as each learner has one, so that few slopes wait in memory.
func (n *network) train(batch []example, adam *vector.Adam) {
	workers := len(n.learners)
	for first := 0; first < len(batch); first += workers * partSize {
		parts := batch[first:min(len(batch), first+workers*partSize)]
		learners := n.learners[:len(parts)/partSize]
		share(len(learners), workers, func(i int) { learners[i].learn(parts[i*partSize:][:partSize]) })
		n.eachSection(func() { n.addRest(learners) }, func(kind int) {
			for _, l := range learners {
				l.sight.drain(kind, n.gradient)
			}
		})
	}
	n.eachSection(func() { n.step(adam, sightSize, len(n.weights)-sightSize) }, func(kind int) {
		n.stepSight(adam, kind*kindStride, kindStride)
		n.stepSight(adam, firstSquares+kind*squaresStride, squaresStride)
	})
}

// eachSection shares out work on the weights: the sight's by the kind of observer, and the rest as one.
func (n *network) eachSection(rest func(), sight func(kind int)) {
	share(observerKinds+1, len(n.learners), func(task int) {
		// The last kinds, face-down squares and soldiers, take longest, and so start first.
		if task < observerKinds {
			sight(observerKinds - 1 - task)
		} else {
			rest()
		}
	})
}

// addRest moves the learners' gradients of the weights after the sight into the network's.
func (n *network) addRest(learners []*learner) {
	total := n.gradient[sightSize:]
	whole := len(total) / vector.Block * vector.Block
	for _, l := range learners {
		add(total[:whole], l.rest)
		for i := whole; i < len(total); i++ {
			total[i] += l.rest[i]
		}
		clear(l.rest)
	}
}

func (n *network) step(adam *vector.Adam, first, count int) {
	adam.Step(n.weights[first:], n.means[first:], n.squares[first:], n.gradient[first:][:count])
}

func (n *network) stepSight(adam *vector.Adam, first, count int) {
	n.step(adam, first, count)
	vector.Fix(n.fixed[first:], n.weights[first:][:count])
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
		group.Add(1)
		go func() {
			defer group.Done()
			work()
		}()
	}
	work()
	group.Wait()
}
