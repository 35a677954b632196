package fit

import (
	"math"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/base/prng"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/deal"
)

// randomWeights use every row, which learned ones need not.
func randomWeights() *eval.Weights {
	weights, random := new(eval.Weights), prng.Seeded(1)
	for i := range eval.Flat(weights) {
		eval.Flat(weights)[i] = float32(0.4*random.Float64() - 0.2)
	}
	weights.Round()
	return weights
}

func TestTheModelsAreTheNetworksThatPlay(t *testing.T) {
	weights := randomWeights()
	evaluator := eval.New(weights)
	state := gamestate.New(evaluator, nil)
	var (
		value    valueModel
		policy   policyModel
		forecast eval.Forecast
	)
	for seed := range uint64(100) {
		state.Begin(cdc.NewGame(deal.Covered(seed, deal.Sparse(seed), int(seed%3*4)).WithTurn(cdc.Color(seed%2)), cdc.HW2))
		board, networks := state.Board(), &weights.FaceUp
		if board.FaceDown != 0 {
			networks = &weights.FaceDown
		}
		state.Forecast(&forecast)
		logits, mover, other := value.forward(networks, newSight(&networks.Sight), board), forecast[board.Turn], forecast[board.Turn.Opponent()]
		for head, got := range []float32{mover.Win, other.Win, mover.WinLead, other.WinLead} {
			if want := eval.Sigmoid(logits[head]); math.Abs(float64(got-want)) > 0.01 {
				t.Errorf("seed %d, head %d: %.3f in integers, %.3f in floating point", seed, head, got, want)
			}
		}
		policy.forward(&weights.Policy, newSight(&weights.Policy.Sight), board)
		rates := make([]int32, len(policy.moves))
		evaluator.Rate(rates, board, policy.moves)
		for i, rate := range rates {
			got, want := float64(rate-rates[0])/eval.LogitScale, math.Log(float64(policy.chances[i]/policy.chances[0]))
			if math.Abs(got-want) > 0.02 {
				t.Errorf("seed %d, %v: a logit of %.3f in integers, %.3f in floating point", seed, policy.moves[i], got, want)
			}
		}
	}
}

// checkSlopes has a model learn, and then nudges each weight that has a slope to speak of.
func checkSlopes[W any](t *testing.T, w *W, learn func(s *sight, gradient *W), loss func(*sight) float64) {
	t.Helper()
	const nudge = 1.0 / vector.FixedScale
	weights, gradient := eval.Flat(w), new(W)
	s := &sight{weights: fixedSight(weights)}
	learn(s, gradient)
	for kind := range s.lists {
		s.drain(kind, eval.Flat(gradient))
	}
	move := func(i int, nudges int16) {
		if weights[i] += float32(nudges) * nudge; i < sightSize {
			s.weights[i] += nudges
		}
	}
	checked, wrong := 0, 0
	for i, slope := range eval.Flat(gradient) {
		if math.Abs(float64(slope)) < 0.005 {
			continue
		}
		move(i, 1)
		above := loss(s)
		move(i, -2)
		measured := (above - loss(s)) / (2 * nudge)
		move(i, 1)
		if checked++; math.Abs(measured/float64(slope)-1) > 0.1 {
			wrong++
		}
	}
	// A nudge that crosses a unit's kink measures another slope.
	if checked < 500 || wrong > checked/50 {
		t.Errorf("%d of %d slopes are wrong", wrong, checked)
	}
}

func TestTheGradientsAreThoseOfTheLosses(t *testing.T) {
	position := deal.Covered(3, deal.Sparse(3), 3)
	e := &example{board: eval.NewBoard(position), target: [2]result{{0.7, 0.2}, {0.1, 0.05}}, best: position.AppendMoves(nil)[0]}
	weights := randomWeights()
	var (
		value  valueModel
		policy policyModel
	)
	checkSlopes(t, &weights.FaceDown,
		func(s *sight, gradient *eval.Networks) { value.learn(&weights.FaceDown, s, e, gradient) },
		func(s *sight) float64 { return value.loss(&weights.FaceDown, s, e) })
	checkSlopes(t, &weights.Policy,
		func(s *sight, gradient *eval.Policy) { policy.learn(&weights.Policy, s, e, gradient) },
		func(s *sight) float64 { loss, _ := policy.loss(&weights.Policy, s, e); return loss })
}
