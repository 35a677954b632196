package sideplayer

import (
	"io"
	"testing"

	"darkchess/games/catalog"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

func TestMCTSBeatsRandomPlayInEveryGame(t *testing.T) {
	settings := uniform.DefaultSettings()
	settings.MemoryMB = 4
	for _, game := range catalog.All() {
		for seed := range uint64(4) {
			random, player := prng.Seeded(seed), NewMCTS(settings, seed, io.Discard)
			state, side := game.Opening(random.IntN), int(seed%2)
			for !state.Result().Over() {
				moves, before := state.AppendMoves(nil), state.String()
				move := moves[random.IntN(len(moves))]
				if state.Turn() == side {
					move = player.Choose(game, state, protocol.Budget{Playouts: 300}).Move
				}
				if state.String() != before {
					t.Fatalf("%s: the search changed %s to %v", game.Name, before, state)
				}
				state.Play(move)
			}
			if value := state.Result().Value; value == 0 || (value > 0) != (state.Turn() == side) {
				t.Errorf("%s, seed %d: MCTS as %s did not win\n%s", game.Name, seed, game.Colors[side], state.Diagram())
			}
		}
	}
}
