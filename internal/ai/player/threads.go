package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

// helper is what a further thread has to itself.
type helper struct {
	random *prng.Stream
	runner *playout.Runner
	// guided is nil without the evaluation. NegaScout uses its state too.
	guided *guidedGame
}

func (p *Player) hireHelpers() {
	p.helpers = make([]helper, p.settings.Threads-1)
	for i := 0; p.knowledge != nil && i < len(p.helpers); i++ {
		p.helpers[i].guided = newGuidedGame(nil, p.settings.Knowledge, gamestate.New(eval.New(p.knowledge.weights), nil))
	}
}

func (h *helper) newGame(source prng.Source) {
	if h.random, h.runner = prng.NewStream(source), playout.NewRunner(source); h.guided != nil {
		h.guided.tactics.Clear()
	}
}

// join returns a copy of the game that the player is about to search. guided may be nil.
func (h *helper) join(plain treeGame, guided *guidedGame) mcts.Game[cdc.Move] {
	plain.game, plain.random, plain.runner, plain.results, plain.playouts = plain.game.Clone(), h.random, h.runner, nil, nil
	if guided == nil {
		return &plain
	}
	g := *guided
	g.plain, g.state, g.tactics, g.path, g.playouts = &plain, h.guided.state, h.guided.tactics, nil, nil
	g.state.Copy(guided.state)
	g.tactics.Begin(g.goal)
	plain.worth = g.pointsWorth
	return &g
}

// runTree searches on every thread. A budget of playouts is for each of them.
func (p *Player) runTree(game mcts.Game[cdc.Move], enough func(playouts int) bool) (mcts.Result[cdc.Move], error) {
	if len(p.helpers) == 0 || p.isHurried() {
		return p.tree.Run(game, enough)
	}
	var helpers []mcts.Helper[cdc.Move]
	for _, h := range p.helpers {
		helpers = append(helpers, mcts.Helper[cdc.Move]{Game: h.join(p.treeGame, p.guided), Random: h.random})
	}
	return p.tree.RunParallel(game, helpers, func(playouts int) bool { return enough(playouts / p.settings.Threads) })
}
