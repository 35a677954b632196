package player

import (
	"darkchess/cdc"
	"darkchess/internal/base/memory"
	"darkchess/internal/protocol"
	"darkchess/mcts"
)

// Analyze runs the tree search. Values run from -1 to 1. With the evaluation they
// follow the mover's expected points (see [negascout.Goal]), and without it they
// are the baseline's (see [playout.Value]).
func (p *Player) Analyze(game *cdc.Game, allowance protocol.Allowance) (mcts.Result[cdc.Move], error) {
	return p.searchTree(game, allowance, false)
}

func (p *Player) plantTree() {
	config := p.settings.Search
	config.Shared = p.settings.Threads > 1
	config.Memory = memory.Grantable(int64(p.settings.MemoryMB)<<20, "the tree", p.options.Log)
	p.tree = mcts.New[cdc.Move](config, nil)
}

// searchTree takes the game's last move for the opponent's only if it is playing that game.
func (p *Player) searchTree(game *cdc.Game, allowance protocol.Allowance, playing bool) (mcts.Result[cdc.Move], error) {
	enough := p.watchTree(allowance, p.startPly(game, allowance))
	if p.tree == nil {
		p.plantTree()
	}
	p.followGame(game, game.Len())
	p.treeGame.begin(game)
	if p.guided == nil {
		return p.runTree(&p.treeGame, enough)
	}
	return p.searchWithKnowledge(game, allowance, playing, enough)
}

func (p *Player) searchWithKnowledge(game *cdc.Game, allowance protocol.Allowance, playing bool, enough func(work int) bool) (mcts.Result[cdc.Move], error) {
	g, goal, limit, watched := p.guided, p.goal(game), p.options.Budget.Within(allowance).Duration(playoutTime), 0
	if p.settings.Knowledge.Hope && p.kind == homework {
		hopeful := p.opponent.isWeak()
		if playing {
			hopeful, watched = p.watchOpponent(game, limit)
		}
		if hopeful {
			goal.Hope = p.knowledge.hope
		}
	}
	moves, won := p.consultTables(game, allowance)
	if moves != nil || goal != g.goal { // the kept root has every move, and values for the last goal
		p.tree.Reset(p.treeGame.random)
	}
	g.begin(goal, moves, int(limit/playoutTime))
	return p.runTree(g, func(playouts int) bool {
		work := playouts + g.tactics.Nodes()/nodesPerPlayout
		return enough(work+watched) || won && work >= playoutsWhenWon
	})
}

// followGame moves the tree's root along the plies played since the last search. The next is for whoever plays ownPly.
func (p *Player) followGame(game *cdc.Game, ownPly int) {
	last, sameSide := p.treeGame.game, (ownPly-p.ownPly)%2 == 0
	p.ownPly = ownPly
	if !p.settings.Reuse || last == nil || !continues(game, last) || p.outdatesTree(game, last, sameSide) {
		p.tree.Reset(p.treeGame.random)
		return
	}
	for i := last.Len(); i < game.Len(); i++ {
		if p.tree.Advance(game.Ply(i).Move); game.Ply(i).Move.IsFlip() {
			p.tree.Advance(outcomeOf(game.Ply(i).Revealed))
		}
	}
}

// outdatesTree reports whether the kept tree's minimax values and proofs would mislead:
// they are for one side's points, and may rest on a draw that the referee let pass.
func (p *Player) outdatesTree(game, last *cdc.Game, sameSide bool) bool {
	if p.guided == nil && !p.settings.Search.Solver.On {
		return false
	}
	if !sameSide || game.Ending() != cdc.Unfinished {
		return true
	}
	if p.guided != nil {
		return hasRecurred(game, last.Len(), 2) // what was proven may now pass through a third occurrence
	}
	return p.treeGame.wary && hasRecurred(game, last.Len(), game.Rules().Repetitions())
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
	if game.Len() < earlier.Len() || game.Rules() != earlier.Rules() {
		return false
	}
	for i := range earlier.Len() + 1 {
		if game.PositionAt(i) != earlier.PositionAt(i) {
			return false
		}
	}
	return true
}
