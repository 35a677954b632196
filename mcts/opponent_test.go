package mcts

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// trap offers the first player a sure 0.1, or a gamble. The opponent then either falls for it and
// pays 0.8, or refutes it and wins 0.4. It is predicted to fall for it three times in four.
type trap struct {
	trust  float64
	played []uint8
	asked  []float64
}

const safe, gamble, fallFor, refute uint8 = 0, 1, 2, 3

func (*trap) MoveSpace() int                     { return 4 }
func (*trap) Promise(uint8) float64              { return 0 }
func (g *trap) Play(move uint8)                  { g.played = append(g.played, move) }
func (g *trap) Undo()                            { g.played = g.played[:len(g.played)-1] }
func (*trap) Simulate(int, int) []Playout[uint8] { return []Playout[uint8]{{}} }
func (g *trap) Trust() float64                   { return g.trust * float64(len(g.played)%2) }

func (g *trap) AppendMoves(moves []uint8) []uint8 {
	return append(moves, uint8(2*len(g.played)+1), uint8(2*len(g.played)))
}

func (g *trap) Outcome() (float64, bool) {
	if len(g.played) == 0 {
		return 0, false
	}
	value, over := map[uint8]float64{safe: -0.1, fallFor: 0.8, refute: -0.4}[g.played[len(g.played)-1]]
	return value, over
}

func (g *trap) Predict(chances []float64, moves []uint8, visits float64) {
	g.asked = append(g.asked, visits)
	for i, move := range moves {
		chances[i] = map[uint8]float64{fallFor: 0.75, refute: 0.25}[move]
	}
}

func TestAPredictedPlayersNodeIsWorthTheMeanOfItsLikelyMoves(t *testing.T) {
	for trust, best := range map[float64]uint8{0: safe, 1: gamble} {
		for _, solver := range []bool{false, true} {
			config, game := Config{UCT: UCT{On: true, C: 0.5}, Solver: Solver{On: solver}, Memory: 1 << 12}, &trap{trust: trust}
			result, err := New[uint8](config, rand.New(rand.NewPCG(1, 2))).RunWithin(Limits{Iterations: 2000}, game)
			if err != nil || result.Line[0] != best {
				t.Fatalf("trust %v, solver %v: %+v, %v", trust, solver, result, err)
			}
			if want := 0.75*0.8 - 0.25*0.4; best == gamble && math.Abs(result.Candidates[0].Value-want) > 0.01 {
				t.Errorf("solver %v: %+v, want a value of %.2f", solver, result.Candidates[0], want)
			}
			if best == gamble && !solver && !slices.Equal(game.asked, []float64{1, 16, 64, 256, 1024}) {
				t.Errorf("it asked for predictions at %v visits", game.asked)
			}
		}
	}
}

func TestVisitsThatDoNotFollowThePredictionFindTheBestReply(t *testing.T) {
	config := Config{UCT: UCT{On: true, C: 0.5}, Memory: 1 << 12}
	result, err := New[uint8](config, rand.New(rand.NewPCG(1, 2))).RunWithin(Limits{Iterations: 2000}, &trap{trust: 0.2})
	if err != nil || result.Line[0] != safe {
		t.Errorf("%+v, %v", result, err)
	}
}
