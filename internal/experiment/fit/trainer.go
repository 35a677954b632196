package fit

import (
	"golang.org/x/sync/errgroup"

	"darkchess/internal/ai/eval"
)

// A batch has a fixed number of parts, so that its sum, and with it the result,
// does not depend on the number of workers.
const (
	batchParts, partSize = 8, 512
	batchSize            = batchParts * partSize
)

// network is one of those that are fitted. They share no weights, so each has its own optimiser.
type network struct {
	weights   []float32
	gradients [batchParts][]float32
	// learn adds the gradient of some examples to that of a part.
	learn     func(part int, examples []example)
	optimiser *adam
}

// newNetwork takes a function that adds an example's gradient, with a model of type M as its scratch space.
func newNetwork[W, M any](weights *W, decay float64, learn func(model *M, weights *W, e *example, gradient *W)) *network {
	gradients, models := new([batchParts]W), new([batchParts]M)
	n := &network{weights: eval.Flat(weights), optimiser: newAdam(len(eval.Flat(weights)), decay)}
	for part := range gradients {
		n.gradients[part] = eval.Flat(&gradients[part])
	}
	n.learn = func(part int, examples []example) {
		for i := range examples {
			learn(&models[part], weights, &examples[i], &gradients[part])
		}
	}
	return n
}

func newNetworks(weights *eval.Weights, plan Plan) []*network {
	phase := func(networks *eval.Networks, faceDown bool) *network {
		return newNetwork(networks, plan.Decay, func(m *valueModel, w *eval.Networks, e *example, gradient *eval.Networks) {
			if e.isCalm() && (e.board.FaceDown != 0) == faceDown {
				m.learn(w, e, gradient)
			}
		})
	}
	networks := []*network{newNetwork(&weights.Policy, plan.Decay, (*policyModel).learn), phase(&weights.FaceDown, true)}
	if !plan.KeepFaceUp {
		networks = append(networks, phase(&weights.FaceUp, false))
	}
	return networks
}

// train takes one step for each network.
func train(networks []*network, batch *[batchSize]example, rate float64, workers int) {
	var group errgroup.Group
	group.SetLimit(workers)
	for _, n := range networks {
		for part := range batchParts {
			group.Go(func() error { n.learn(part, batch[part*partSize:][:partSize]); return nil })
		}
	}
	_ = group.Wait() // nothing fails
	for _, n := range networks {
		group.Go(func() error { n.step(rate); return nil })
	}
	_ = group.Wait()
}

func (n *network) step(rate float64) {
	total := n.gradients[0]
	for _, gradient := range n.gradients[1:] {
		whole := len(total) / eval.Width * eval.Width
		addScaled(total[:whole], gradient, 1)
		for i := whole; i < len(total); i++ {
			total[i] += gradient[i]
		}
		clear(gradient)
	}
	n.optimiser.step(n.weights, total, rate)
	clear(total)
}
