package catalog

import (
	"errors"
	"slices"
	"testing"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/gametest"
	"darkchess/internal/chess/deal"
)

// darkChess lets the main game, face up, take the side games' tests.
type darkChess struct{ *cdc.Game }

func (d darkChess) Turn() int                       { return int(d.Position().Turn()) }
func (d darkChess) Promise(games.Move) float64      { return 0 }
func (d darkChess) MoveText(move games.Move) string { return cdc.Move(move).String() }
func (d darkChess) String() string                  { return d.Position().String() }
func (d darkChess) Diagram() string                 { return d.String() }

func (d darkChess) Play(move games.Move) {
	if err := d.Game.Play(cdc.Ply{Move: cdc.Move(move)}); err != nil {
		panic(err)
	}
}

func (d darkChess) AppendMoves(moves []games.Move) []games.Move {
	for _, move := range d.Position().AppendMoves(nil) {
		if d.Ending() == cdc.Unfinished {
			moves = append(moves, games.Move(move))
		}
	}
	return moves
}

func (d darkChess) Result() (result games.Result) {
	if d.Ending() != cdc.Unfinished {
		result.Ending = d.Ending().String()
	}
	if d.Winner() == d.Position().Turn().Opponent() {
		result.Value = -1
	}
	return result
}

func (d darkChess) ParseMove(text string) (games.Move, error) {
	ply, err := cdc.ParsePly(text)
	if err == nil && d.Ending() != cdc.Unfinished {
		err = errors.New("over")
	} else if err == nil {
		err = d.Position().Check(ply)
	}
	return games.Move(ply.Move), err
}

var allFour = append(slices.Clone(All()), &games.Game{
	Name: "darkchess", MoveSpace: cdc.NumSquares * cdc.NumSquares,
	Parse: func(text string) (games.State, error) {
		position, err := cdc.ParsePosition(text)
		return darkChess{cdc.NewGame(position, cdc.HW2)}, err
	},
	Opening: func(intN func(int) int) games.State {
		return darkChess{cdc.NewGame(deal.Random(uint64(intN(1<<30))), cdc.HW2)}
	},
})

func TestRandomPlayKeepsTheInvariants(t *testing.T) {
	for _, game := range allFour {
		if err := gametest.Check(game); err != nil {
			t.Error(err)
		}
	}
}
