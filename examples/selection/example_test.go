package selection_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"example.com/selection"

	"darkchess/mcts"
)

// coins is a game of one move. The player picks a coin, and wins if it falls heads.
type coins struct {
	heads  []float64
	picked []uint8
	random *rand.Rand
}

func (c *coins) MoveSpace() int                    { return len(c.heads) }
func (c *coins) AppendMoves(moves []uint8) []uint8 { return append(moves, 0, 1, 2) }
func (c *coins) Promise(uint8) float64             { return 0 }
func (c *coins) Play(coin uint8)                   { c.picked = append(c.picked, coin) }
func (c *coins) Undo()                             { c.picked = c.picked[:len(c.picked)-1] }
func (c *coins) Outcome() (float64, bool)          { return 0, false }

// Simulate gives the value to the other side, which is to move.
func (c *coins) Simulate(int, int) []mcts.Playout[uint8] {
	if c.random.Float64() < c.heads[c.picked[0]] {
		return []mcts.Playout[uint8]{{Value: -1}}
	}
	return []mcts.Playout[uint8]{{Value: 1}}
}

// MOSS finds the best coin, and wastes fewer tosses on the others than UCB1 does.
func ExampleMOSS() {
	var tossesOfBest []int64
	for _, rule := range []mcts.Selection{selection.MOSS{}, mcts.UCB1{}} {
		config := mcts.DefaultConfig()
		config.UCT.Selection, config.UCT.C = rule, 2
		config.Expansion.Visits = 1 << 30 // the tree stays one move deep
		random := rand.New(rand.NewPCG(1, 2))
		result, err := mcts.New[uint8](config, random).RunWithin(mcts.Limits{Iterations: 5000}, &coins{heads: []float64{0.4, 0.6, 0.5}, random: random})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T picks coin %d\n", rule, result.Line[0])
		tossesOfBest = append(tossesOfBest, result.Candidates[0].Visits)
	}
	fmt.Println("MOSS tossed it more often:", tossesOfBest[0] > tossesOfBest[1])
	// Output:
	// selection.MOSS picks coin 1
	// mcts.UCB1 picks coin 1
	// MOSS tossed it more often: true
}
