package player

import (
	"darkchess/cdc"
	"darkchess/internal/seat"
	"darkchess/mcts"
)

// Analyze runs the tree search. Values run from -1 to 1. With the evaluation they
// follow the mover's expected points (see [negascout.Goal]), and without it they
// are the baseline's (see [playout.Value]).
func (p *Player) Analyze(game *cdc.Game, allowance seat.Allowance) (mcts.Result[cdc.Move], error) {
	enough := p.startPly(game, allowance)
	if p.tree == nil {
		p.tree = mcts.New[cdc.Move](p.settings.Search, nil)
	}
	p.followGame(game)
	p.walk.begin(game)
	if p.guided == nil {
		return p.tree.Run(&p.walk, enough)
	}
	moves, enough := p.consultTables(game, allowance, enough)
	if p.guided.begin(p.goal(game), moves); moves != nil {
		p.tree.Reset(p.walk.random) // the kept root has every move
	}
	return p.tree.Run(p.guided, func(playouts int) bool { return enough(playouts + p.guided.tactics.Nodes()/nodesPerPlayout) })
}

// followGame moves the tree's root along the plies played since the last search.
func (p *Player) followGame(game *cdc.Game) {
	last := p.walk.game
	if !p.settings.Reuse || last == nil || !continues(game, last) || p.outdatesTree(game, last) {
		p.tree.Reset(p.walk.random)
		return
	}
	for i := last.Len(); i < game.Len(); i++ {
		if p.tree.Advance(game.Ply(i).Move); game.Ply(i).Move.IsFlip() {
			p.tree.Advance(outcomeOf(game.Ply(i).Revealed))
		}
	}
}

// outdatesTree reports whether the kept tree's guesses and proofs would mislead:
// they are for one side's points, and may rest on a draw that the referee let pass.
func (p *Player) outdatesTree(game, last *cdc.Game) bool {
	if p.guided == nil && !p.settings.Search.Solver.On {
		return false
	}
	return (game.Len()-last.Len())%2 == 1 || game.Ending() != cdc.Unfinished || p.walk.wary && hasRecurred(game, last.Len(), 3)
}

// hasRecurred reports whether, after some plies, a position reached a number of occurrences.
func hasRecurred(game *cdc.Game, plies, occurrences int) bool {
	for game = game.Clone(); game.Len() > plies; game.Undo() {
		if game.Occurrences() >= occurrences {
			return true
		}
	}
	return false
}

func continues(game, earlier *cdc.Game) bool {
	if game.Len() < earlier.Len() {
		return false
	}
	for i := range earlier.Len() + 1 {
		if game.PositionAt(i) != earlier.PositionAt(i) {
			return false
		}
	}
	return true
}
