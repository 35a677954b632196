package fit

import (
	"context"
	"math"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/deal"
)

func TestTheModelIsTheEvaluation(t *testing.T) {
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	state, m := gamestate.New(eval.New(weights), nil), model{}
	for seed := range uint64(200) {
		var forecast eval.Forecast
		state.Begin(cdc.NewGame(deal.Covered(seed, deal.Sparse(seed), int(seed%3*4)).WithTurn(cdc.Color(seed%2)), cdc.HW2))
		if m.weights = &weights.FaceUp; state.Board().FaceDown != 0 {
			m.weights = weights.ForFaceDown()
		}
		state.Forecast(&forecast)
		m.forward(state.Board())
		mover, other := forecast[state.Board().Turn], forecast[state.Board().Turn.Opponent()]
		for head, got := range []float32{mover.Win, other.Win, mover.WinLead, other.WinLead} {
			if want := eval.Sigmoid(m.logits[head]); math.Abs(float64(got-want)) > 0.03 {
				t.Errorf("seed %d, head %d: %.3f in integers, %.3f in floating point", seed, head, got, want)
			}
		}
	}
}

func TestTheGradientIsThatOfTheLoss(t *testing.T) {
	weights := &Untrained(1).FaceUp
	m, gradient := model{weights: weights}, new(eval.Networks)
	s := sample{eval.NewBoard(deal.Covered(3, deal.Sparse(3), 3)), [2]result{{0.7, 0.2}, {0.1, 0.05}}}
	loss := func() (total float64) {
		m.forward(&s.board)
		entropy := func(logit, weight, target float32) float64 {
			return float64(weight)*math.Log1p(math.Exp(float64(logit))) - float64(target*logit)
		}
		for side, target := range s.target {
			total += entropy(m.logits[eval.HeadWin+side], 1, target.win)
			total += entropy(m.logits[eval.HeadWinLead+side], target.win, target.winTimesLead)
		}
		return total
	}
	m.learn(&s, gradient)
	const nudge = 1e-3
	checked, wrong := 0, 0
	for i, slope := range eval.Flat(gradient) {
		if math.Abs(float64(slope)) < 0.005 {
			continue
		}
		eval.Flat(weights)[i] += nudge
		above := loss()
		eval.Flat(weights)[i] -= 2 * nudge
		measured := (above - loss()) / (2 * nudge)
		eval.Flat(weights)[i] += nudge
		if checked++; math.Abs(measured/float64(slope)-1) > 0.1 {
			wrong++
		}
	}
	// A nudge that crosses a unit's kink measures another slope.
	if checked < 500 || wrong > checked/20 {
		t.Errorf("%d of %d slopes are wrong", wrong, checked)
	}
}

func TestARunLearnsAndDoesNotDependOnTheWorkers(t *testing.T) {
	run := func(workers int) *eval.Weights {
		weights := Untrained(1)
		plan := Plan{Rounds: 2, Games: 6, Nodes: 20, Lambda: 0.9, Rate: 0.003, Seed: 1, Workers: workers}
		if err := Run(context.Background(), weights, plan, func(Round) error { return nil }); err != nil {
			t.Fatal(err)
		}
		return weights
	}
	trained := run(1)
	if *trained != *run(3) {
		t.Error("three workers learn other weights than one")
	}
	unseen, _ := playRound(context.Background(), trained, Plan{Games: 10, Nodes: 20, Lambda: 0.9, Workers: 1}, 99)
	if before, after := testError(&Untrained(1).FaceUp, unseen), testError(&trained.FaceUp, unseen); after >= before {
		t.Errorf("the error went from %.3f to %.3f", before, after)
	}
}

func TestAFaceDownRunLearnsAndLeavesTheFaceUpNetworksAlone(t *testing.T) {
	// The face-up networks judge the games' ends, so they must know something.
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	faceUp, untrained := weights.FaceUp, Untrained(1).FaceUp
	weights.FaceDown = untrained
	weights.FaceDown.HeadBias[0] = 0.01 // or it would count as absent
	plan := Plan{FaceDown: true, Rounds: 4, Games: 20, Nodes: 20, Lambda: 0.9, Rate: 0.003, Seed: 1, Workers: 1}
	if err := Run(context.Background(), weights, plan, func(Round) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if weights.FaceUp != faceUp {
		t.Error("the face-up networks changed")
	}
	plan.Games = 10
	unseen, _ := playRound(context.Background(), weights, plan, 99)
	if before, after := testError(&untrained, unseen), testError(&weights.FaceDown, unseen); after >= before {
		t.Errorf("the error went from %.3f to %.3f", before, after)
	}
}

func TestATargetBlendsTheResultWithLaterSearchesBackToABlunder(t *testing.T) {
	ply := func(mover cdc.Color, redWins float32, calm, blunder bool) playedPly {
		return playedPly{eval.Board{Turn: mover}, eval.Forecast{{Win: redWins, WinLead: 0.5}, {Win: 0.1}}, calm, blunder}
	}
	plies := []playedPly{ply(cdc.Red, 0.4, true, false), ply(cdc.Black, 0.2, true, true), ply(cdc.Red, 0.6, false, false), ply(cdc.Black, 0.6, true, false)}
	samples := label(plies, eval.Final(cdc.FullMaterial, cdc.Red), 0.75)
	// The last ply comes first, with its mover's result first, and the capture has no sample.
	want := [][2]result{{{0.025, 0}, {0.9, 0.825}}, {{0.1, 0}, {0.2, 0.1}}, {{0.25, 0.125}, {0.1, 0}}}
	if len(samples) != len(want) {
		t.Fatalf("%d samples, want %d", len(samples), len(want))
	}
	for i, s := range samples {
		for side, got := range s.target {
			// Patience takes a little off, and never adds.
			if w := want[i][side]; got.win >= w.win || got.win < 0.999*w.win || math.Abs(float64(got.winTimesLead-w.winTimesLead)) > 0.001 {
				t.Errorf("sample %d, side %d: got %v, want just under %v", i, side, got, w)
			}
		}
	}
}

func BenchmarkRound(b *testing.B) {
	for name, plan := range map[string]Plan{"face-up": {Nodes: 300}, "face-down": {Nodes: 1000, FaceDown: true}} {
		b.Run(name, func(b *testing.B) {
			weights, err := eval.Load("")
			plan.Rounds, plan.Games, plan.Lambda, plan.Rate, plan.Workers = 1, 100, 0.9, 0.001, 1
			for err == nil && b.Loop() {
				err = Run(context.Background(), weights, plan, func(Round) error { return nil })
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
