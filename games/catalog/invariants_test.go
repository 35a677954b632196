package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/internal/base/prng"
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

func snapshot(s games.State) string {
	return fmt.Sprint(s, s.Turn(), s.Result(), s.AppendMoves(nil), s.Diagram())
}

func TestRandomPlayKeepsTheInvariants(t *testing.T) {
	for _, game := range allFour {
		t.Run(game.Name, func(t *testing.T) {
			for seed := range uint64(25) {
				playAtRandom(t, game, prng.Seeded(seed))
			}
		})
	}
}

func playAtRandom(t *testing.T, game *games.Game, random *prng.Stream) {
	const longestGame = 3000
	var before, names []string
	state := game.Opening(random.IntN)
	for moves := state.AppendMoves(nil); len(moves) > 0; moves = state.AppendMoves(nil) {
		if err := checkPosition(game, state, moves); err != nil || len(before) > longestGame {
			t.Fatalf("after %d plies, at %v: %v", len(before), state, err)
		}
		move, turn := moves[random.IntN(len(moves))], state.Turn()
		before, names = append(before, snapshot(state)), append(names, state.MoveText(move))
		if state.Play(move); state.Turn() != 1-turn {
			t.Fatalf("the turn did not pass at %v", state)
		}
		// Most earlier moves are no longer legal. None may be read unless it is.
		old := names[random.IntN(len(names))]
		if read, err := state.ParseMove(old); err == nil && !slices.Contains(state.AppendMoves(nil), read) {
			t.Fatalf("at %v the illegal %s was read", state, old)
		}
	}
	if result := state.Result(); !result.Over() || result.Value*result.Value > 1 || len(before) == 0 {
		t.Fatalf("%v has no move after %d plies, and the result %+v", state, len(before), result)
	}
	for _, want := range slices.Backward(before) {
		if state.Undo(); snapshot(state) != want {
			t.Fatalf("undo gave\n%s\nand not\n%s", snapshot(state), want)
		}
	}
}

func checkPosition(game *games.Game, state games.State, moves []games.Move) error {
	if state.Result() != (games.Result{}) {
		return errors.New("a game with moves has a result")
	}
	if copied, err := game.Parse(state.String()); err != nil || snapshot(copied) != snapshot(state) {
		return errors.Join(errors.New("the position does not read back"), err)
	}
	for i, move := range moves {
		text, promise := state.MoveText(move), state.Promise(move)
		read, err := state.ParseMove(text)
		if err != nil || read != move || len(strings.Fields(text)) != 1 || int(move) >= game.MoveSpace || slices.Index(moves, move) != i || promise < 0 || promise > 1 {
			return errors.Join(fmt.Errorf("move %d, %q, with promise %g, reads back as %d", move, text, promise, read), err)
		}
	}
	return nil
}
