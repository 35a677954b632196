package main

import (
	"cmp"
	"io"

	"darkchess/games"
	"darkchess/games/connect4/internal/rules"
	"darkchess/games/connect4/internal/solver"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/protocol"
)

// player plays perfectly once it can solve the position, and by MCTS until then.
type player struct {
	solver  *solver.Solver
	sampler *sideplayer.MCTS
}

func newPlayer(seed uint64, log io.Writer) player {
	return player{solver.New(), sideplayer.NewMCTS(uniform.DefaultSettings(), seed, log)}
}

const (
	solverPercent   = 80
	nodesPerPlayout = 10
)

func (p player) Choose(game *games.Game, state games.State, budget protocol.Budget) sideplayer.Choice {
	answer := p.solver.Solve(state.(*rules.State).Position(), budget.Share(solverPercent).Start(nodesPerPlayout))
	// A move that is proven not to lose is worth more than a guess at a better one.
	if answer.Low >= 0 || answer.Low == answer.High {
		return sideplayer.Choice{Move: games.Move(answer.Column), Value: float64(cmp.Compare(answer.Low, 0)), Nodes: answer.Nodes}
	}
	choice := p.sampler.Choose(game, state, budget.Share(100-solverPercent))
	choice.Nodes = answer.Nodes
	return choice
}
