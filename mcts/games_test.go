package mcts

import (
	"testing"

	"darkchess/internal/base/prng"
)

// picking is a game in which the players take turns to pick a number that is
// still free, for a fixed number of plies; the higher total wins. A number is
// as good later as now, which is what RAVE assumes.
type picking struct {
	numbers, plies int
	picked         []uint8
	random         *prng.Stream
	// simulated lists the positions that were given playouts.
	simulated []string
}

func newPicking(numbers, plies int) *picking {
	return &picking{numbers: numbers, plies: plies, random: prng.Seeded(1)}
}

func (g *picking) MoveSpace() int { return g.numbers }

func (g *picking) AppendMoves(moves []uint8) []uint8 {
	var taken uint64
	for _, number := range g.picked {
		taken |= 1 << number
	}
	for number := range uint8(g.numbers) {
		if taken>>number&1 == 0 {
			moves = append(moves, number)
		}
	}
	return moves
}

func (g *picking) Promise(move uint8) float64 { return float64(move) / float64(g.numbers) }
func (g *picking) Play(move uint8)            { g.picked = append(g.picked, move) }
func (g *picking) Undo()                      { g.picked = g.picked[:len(g.picked)-1] }

func (g *picking) Outcome() (value float64, over bool) {
	for _, number := range g.picked {
		value = -value - float64(number)
	}
	return value / float64(g.numbers*g.plies) * 2, len(g.picked) >= g.plies
}

func (g *picking) Simulate(n, horizon int) []Playout[uint8] {
	g.simulated = append(g.simulated, string(g.picked))
	return RandomPlayouts[uint8](g, g.random, n, horizon)
}

// nim is a pile from which a move takes one to three; who takes the last wins.
// Random play says little about it, so only a real tree finds the winning move.
type nim struct {
	piles  []int
	random *prng.Stream
}

func newNim(pile int) *nim { return &nim{[]int{pile}, prng.Seeded(1)} }

func (g *nim) pile() int                { return g.piles[len(g.piles)-1] }
func (g *nim) MoveSpace() int           { return 4 }
func (g *nim) Promise(uint8) float64    { return 0 }
func (g *nim) Play(take uint8)          { g.piles = append(g.piles, g.pile()-int(take)) }
func (g *nim) Undo()                    { g.piles = g.piles[:len(g.piles)-1] }
func (g *nim) Outcome() (float64, bool) { return -1, g.pile() == 0 }

func (g *nim) AppendMoves(moves []uint8) []uint8 {
	return append(moves, []uint8{1, 2, 3}[:min(3, g.pile())]...)
}

func (g *nim) Simulate(n, _ int) []Playout[uint8] {
	playouts := make([]Playout[uint8], n)
	for i := range playouts {
		playouts[i].Value = -1
		for pile := g.pile(); pile > 0; pile -= 1 + g.random.IntN(min(3, pile)) {
			playouts[i].Value *= -1
		}
	}
	return playouts
}

func plainUCT() Config { return Config{UCT: UCT{On: true, C: 1}, Memory: 1 << 20} }

func newSearch(config Config) *Search[uint8] { return New[uint8](config, prng.Seeded(2)) }

func runFor(t *testing.T, search *Search[uint8], game Game[uint8], playouts int) Result[uint8] {
	t.Helper()
	result, err := search.Run(game, func(done int) bool { return done >= playouts })
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func count(candidates []Candidate[uint8], matches func(Candidate[uint8]) bool) int {
	n := 0
	for _, candidate := range candidates {
		if matches(candidate) {
			n++
		}
	}
	return n
}
