package mcts_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"darkchess/mcts"
)

// pile is a game in which a move takes one to three stones, and the last stone wins.
type pile struct {
	stones int
	taken  []uint8
	random *rand.Rand
}

func (p *pile) MoveSpace() int        { return 4 }
func (p *pile) Promise(uint8) float64 { return 0 }

func (p *pile) AppendMoves(moves []uint8) []uint8 {
	return append(moves, []uint8{1, 2, 3}[:min(3, p.stones)]...)
}

func (p *pile) Play(take uint8) {
	p.stones -= int(take)
	p.taken = append(p.taken, take)
}

func (p *pile) Undo() {
	last := len(p.taken) - 1
	p.stones += int(p.taken[last])
	p.taken = p.taken[:last]
}

// Outcome is a loss for the side that finds no stone.
func (p *pile) Outcome() (value float64, over bool) { return -1, p.stones == 0 }

func (p *pile) Simulate(n, horizon int) []mcts.Playout[uint8] {
	return mcts.RandomPlayouts[uint8](p, p.random, n, horizon)
}

// The search proves that the way to win is to leave a multiple of four.
func Example() {
	random := rand.New(rand.NewPCG(1, 2))
	search := mcts.New[uint8](mcts.DefaultConfig(), random)
	result, err := search.Run(&pile{stones: 10, random: random}, func(playouts int) bool { return playouts >= 10_000 })
	if err != nil {
		log.Fatal(err)
	}
	best := result.Candidates[0]
	fmt.Printf("take %d: value %.2f, proven %v\n", best.Move, best.Value, best.Proven)
	// Output: take 2: value 1.00, proven true
}
