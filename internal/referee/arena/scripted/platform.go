package scripted

import (
	"fmt"
	"os"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/platform"
)

func (e *engine) playOnPlatform() {
	agent := platform.Agent{Rules: cdc.Final2016, Clock: protocol.GameClock, Player: e}
	if e.flags["mode"] == "file" {
		must(0, agent.PlayFile("."))
		return
	}
	must(0, agent.Connect(os.Args[len(os.Args)-2], os.Args[len(os.Args)-1]))
}

func (*engine) NewGame() {}

// Choose counts its plies from the game, since file mode starts it afresh for each.
func (e *engine) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	e.plies = 1 + game.Len()/2
	e.trace(fmt.Sprint("allowance ", allowance.Time.Microseconds()))
	if e.due("face-up") && game.Position().Bitboard(cdc.FaceDown) == 0 {
		panic("nothing to flip")
	}
	if e.beforeMove() {
		return cdc.NewMove(0, cdc.NumSquares-1)
	}
	return e.choose(game.Position())
}
