package treeview

import (
	"darkchess/cdc"
	"darkchess/games"
	"darkchess/internal/ai/player"
	"darkchess/mcts"
)

// darkChess needs no position to name a move.
type darkChess struct{}

func (darkChess) MoveText(move cdc.Move) string { return player.MoveText(move) }
func (darkChess) Play(cdc.Move)                 {}
func (darkChess) Undo()                         {}

// OfDarkChess copies some levels of the agent's analysis of a position.
func OfDarkChess(position cdc.Position, found player.Analysis, levels int) (Search, error) {
	s, err := newSearch(found.Result, found.Root, levels, darkChess{})
	if s.Position = position.String(); found.IsGuided {
		s.Playouts, s.Positions = 0, found.Positions
	}
	return s, err
}

// OfSideGame copies some levels of a search of a state.
func OfSideGame(state games.State, result mcts.Result[games.Move], root mcts.Node[games.Move], levels int) (Search, error) {
	s, err := newSearch(result, root, levels, state)
	s.Position = state.String()
	return s, err
}

func newSearch[M mcts.Move](result mcts.Result[M], root mcts.Node[M], levels int, notation Notation[M]) (s Search, err error) {
	s = Search{Iterations: result.Iterations, Playouts: result.Playouts, Nodes: result.Nodes}
	s.Root, err = Copy(root, levels, notation)
	for _, move := range result.Line {
		s.Line = append(s.Line, notation.MoveText(move))
		notation.Play(move)
		defer notation.Undo()
	}
	return s, err
}
