package mcts

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// lottery offers the first player a sure 0.1, or a ticket. Three times in four the
// ticket lets the opponent choose between paying 0.2 and 0.8; otherwise it pays
// last. Values are the first player's.
type lottery struct {
	last   float64
	played []uint8
	random *rand.Rand
}

const sure, ticket, likely, unlikely, payLittle, payMuch uint8 = 0, 1, 2, 3, 4, 5

func (*lottery) MoveSpace() int        { return 6 }
func (*lottery) Promise(uint8) float64 { return 0 }
func (l *lottery) Play(move uint8)     { l.played = append(l.played, move) }
func (l *lottery) Undo()               { l.played = l.played[:len(l.played)-1] }
func (l *lottery) AwaitsChance() bool  { return len(l.played) == 1 && l.played[0] == ticket }

func (*lottery) Probability(outcome uint8) float64 {
	return map[uint8]float64{likely: 0.75, unlikely: 0.25}[outcome]
}

func (l *lottery) AppendMoves(moves []uint8) []uint8 {
	return append(moves, uint8(2*len(l.played)), uint8(2*len(l.played)+1))
}

func (l *lottery) Outcome() (float64, bool) {
	if len(l.played) == 0 {
		return 0, false
	}
	// An outcome does not pass the turn, so the first player is to move only after a payment.
	value, over := map[uint8]float64{sure: -0.1, unlikely: -l.last, payLittle: 0.2, payMuch: 0.8}[l.played[len(l.played)-1]]
	return value, over
}

// Simulate is called only where the opponent is to move.
func (l *lottery) Simulate(int, int) []Playout[uint8] {
	if l.AwaitsChance() && l.random.Float64() < 0.25 {
		return []Playout[uint8]{{Value: -l.last}}
	}
	return []Playout[uint8]{{Value: -0.2 - 0.6*float64(l.random.IntN(2))}}
}

func TestAChanceNodeIsWorthTheMeanOfItsOutcomes(t *testing.T) {
	for last, best := range map[float64]uint8{0.6: ticket, -1: sure} {
		for _, solver := range []bool{false, true} {
			random := rand.New(rand.NewPCG(1, 2))
			config := Config{UCT: UCT{On: true, C: 0.5}, RAVE: RAVE{On: true, K: 5}, Solver: Solver{On: solver}, Memory: 1 << 12}
			game := &lottery{last: last, random: random}
			result, err := New[uint8](config, random).Run(game, func(playouts int) bool { return playouts >= 20_000 })
			if err != nil || result.Line[0] != best || len(result.Line) != 1 || len(game.played) != 0 {
				t.Fatalf("last %v, solver %v: %+v, %v", last, solver, result, err)
			}
			for _, c := range result.Candidates {
				tolerance := map[bool]float64{false: 0.08, true: 1e-4}[solver]
				if want := 0.75*0.2 + 0.25*last; c.Move == ticket && (math.Abs(c.Value-want) > tolerance || c.Proven != solver) {
					t.Errorf("last %v, solver %v: %+v, want a value of %.2f", last, solver, c, want)
				}
			}
		}
	}
}

func TestRandomPlayoutsDrawOutcomesByTheirChancesAndPassNoTurnForThem(t *testing.T) {
	const n, last = 4000, -0.4
	ofTicket := 0.75*(0.2+0.8)/2 + 0.25*last
	for played, want := range map[string]float64{"": (0.1 + ofTicket) / 2, string(ticket): -ofTicket} {
		game, mean := &lottery{last: last, played: []uint8(played)}, 0.0
		for _, playout := range RandomPlayouts[uint8](game, rand.New(rand.NewPCG(1, 2)), n, 10) {
			if mean += playout.Value / n; slices.Contains(playout.Moves, likely) || slices.Contains(playout.Moves, unlikely) {
				t.Fatalf("an outcome is among the moves %v", playout.Moves)
			}
		}
		if math.Abs(mean-want) > 0.02 || string(game.played) != played {
			t.Errorf("after %q the mean is %.3f, want %.3f, and the game is left at %v", played, mean, want, game.played)
		}
	}
}
