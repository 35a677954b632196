package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/protocol"
)

// ponderPercent of the last ply's budget bounds pondering. The next ply must first
// sort out all that has been grown, and on a short clock has time for only so much.
const ponderPercent = 400

// Ponders reports whether the player thinks in the opponent's time.
func (p *Player) Ponders() bool { return p.settings.Ponder }

// Ponder searches the opponent's position for the player's own points, since a flip leaves no
// one position to expect. The next ply finds the work in the tree or the hash table.
func (p *Player) Ponder(game *cdc.Game, cancel <-chan struct{}) {
	options := p.options
	options.Budget, options.Cancel = p.budget.Share(ponderPercent), cancel
	enough, us := options.StartPly(protocol.Allowance{}), game.Position().Turn().Opponent()
	if p.knowledge != nil {
		p.knowledge.begin(game)
	}
	if p.settings.SearchFor(p.kind == wholeGame) == NegaScout {
		goal := p.goal(game)
		goal.Side = us
		p.scout.Begin(goal)
		p.scout.Choose(negascout.Limits{
			Depth: p.settings.MaxDepth, Interruptible: true, Alone: p.isHurried(),
			Enough: func(nodes int) bool { return enough(nodes / nodesPerPlayout) },
		})
		return
	}
	p.followGame(game, game.Len()+1)
	p.treeGame.begin(game)
	p.treeGame.us = us
	// The game goes on, so the searches find a move and return no error.
	g := p.guided
	if g == nil {
		_, _ = p.runTree(&p.treeGame, enough)
		return
	}
	goal := g.goal
	if goal.Side = us; goal != g.goal { // the first flip showed the other colour
		p.tree.Reset(p.treeGame.random)
	}
	g.begin(goal, nil, int(p.budget.Duration(playoutTime)/playoutTime))
	_, _ = p.runTree(g, func(playouts int) bool { return enough(playouts + g.tactics.Nodes()/nodesPerPlayout) })
}
