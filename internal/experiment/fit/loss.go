package fit

import (
	"fmt"

	"darkchess/internal/ai/eval"
)

// Loss holds mean cross-entropies, in nats. One that had no positions is zero.
type Loss struct {
	FaceUp   float64 `json:"face_up"`
	FaceDown float64 `json:"face_down"`
	Policy   float64 `json:"policy"`
	// FirstChoice is the share of positions in which the policy's first choice is the search's move.
	FirstChoice float64 `json:"first_choice"`
}

func (l Loss) total() float64 { return l.FaceUp + l.FaceDown + l.Policy }

type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m *mean) value() float64 { return m.sum / max(1, m.count) }

func measure(weights *eval.Weights, examples []example) Loss {
	var (
		value                             valueModel
		policy                            policyModel
		faceUp, faceDown, entropy, firsts mean
	)
	upSight, downSight, policySight := newSight(&weights.FaceUp.Sight), newSight(&weights.FaceDown.Sight), newSight(&weights.Policy.Sight)
	for i := range examples {
		e := &examples[i]
		loss, first := policy.loss(&weights.Policy, policySight, e)
		entropy.add(loss)
		if firsts.count++; first {
			firsts.sum++
		}
		switch {
		case !e.isCalm():
		case e.board.FaceDown != 0:
			faceDown.add(value.loss(&weights.FaceDown, downSight, e))
		default:
			faceUp.add(value.loss(&weights.FaceUp, upSight, e))
		}
	}
	return Loss{faceUp.value(), faceDown.value(), entropy.value(), firsts.value()}
}

func (l Loss) String() string {
	return fmt.Sprintf("%.4f face up, %.4f face down, %.3f policy (first choice %.1f%%)", l.FaceUp, l.FaceDown, l.Policy, 100*l.FirstChoice)
}
