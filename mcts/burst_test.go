package mcts

import (
	"math"
	"testing"
)

// countedPicking counts the moves that a search plays.
type countedPicking struct {
	*picking
	played *int
}

func (g countedPicking) Play(move uint8) {
	*g.played++
	g.picking.Play(move)
}

func TestBurstsFindTheSameMoveWithLessWalking(t *testing.T) {
	walked := map[float64]int{}
	for _, burst := range []float64{0, 0.2} {
		config, played := plainUCT(), 0
		config.Burst = burst
		search := newSearch(config)
		result := runFor(t, search, countedPicking{newPicking(10, 10), &played}, 20_000)
		var visits, sum float64
		for _, c := range result.Candidates {
			visits, sum = visits+float64(c.Visits), sum+c.Mean*float64(c.Visits)
		}
		if result.Line[0] != 9 || result.Playouts != 20_000 || visits != 20_000 || math.Abs(search.path[0].position.sum+sum) > 1e-6 {
			t.Errorf("burst %v: picked %d after %d playouts and %v visits", burst, result.Line[0], result.Playouts, visits)
		}
		walked[burst] = played
	}
	if 10*walked[0.2] > 8*walked[0] {
		t.Errorf("moves played: %v", walked)
	}
}

func TestAKnownValueTakesAWholeBurstForTheCostOfOnePlayout(t *testing.T) {
	config := plainUCT()
	config.Burst = 0.2
	game := loopingPicking{keyedPicking{newPicking(3, 3)}}
	game.Play(0)
	game.Play(1)
	if result := runFor(t, newSearch(config), game, 30); result.Playouts != 30 || result.Candidates[0].Visits < 300 || result.Candidates[0].Mean != 0 {
		t.Errorf("%+v", result)
	}
}
