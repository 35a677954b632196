// Package brain plays Gomoku, and speaks the Gomocup protocol.
package brain

import (
	"darkchess/games"
	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/search"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/protocol"
)

// Player follows a proof while the game keeps to it, and otherwise searches.
type Player struct {
	proof      *proof.Proof
	search     *search.Search
	tableBytes int
}

// NewPlayer returns a player. Its proof may be nil.
func NewPlayer(p *proof.Proof) *Player {
	const tableBytes = 32 << 20
	return &Player{p, search.New(eval.Fitted(), tableBytes), tableBytes}
}

func (p *Player) limitTable(bytes int) {
	if bytes < p.tableBytes {
		p.search, p.tableBytes = search.New(eval.Fitted(), bytes), bytes
	}
}

// Choose makes the player a [sideplayer.Player].
func (p *Player) Choose(_ *games.Game, state games.State, budget protocol.Budget) sideplayer.Choice {
	board := shape.NewBoard(rules.Size, false)
	for i, square := range state.(*rules.State).Played() {
		board.Place(rules.Side(i%2), square)
	}
	return p.choose(board, rules.Side(state.Turn()), budget)
}

const nodesPerPlayout = 30

// choose needs an empty square.
func (p *Player) choose(board *shape.Board, side rules.Side, budget protocol.Budget) sideplayer.Choice {
	enough := budget.Start(nodesPerPlayout)
	if five, n := board.Fives(side).First(); n > 0 {
		return sideplayer.Choice{Move: games.Move(five), Value: 1}
	}
	if move, known := p.provenMove(board, side); known {
		return sideplayer.Choice{Move: games.Move(move), Value: 1}
	}
	if _, options := board.Fives(side.Other()).First(); options > 0 {
		// The move is forced, and only its value is wanted.
		enough = budget.Share(1).Start(nodesPerPlayout)
	}
	r := p.search.Run(search.Request{Board: board, Mover: side, Enough: enough})
	return sideplayer.Choice{Move: games.Move(r.Move), Value: search.Value(r.Score), Nodes: r.Nodes, Depth: r.Depth}
}

func (p *Player) provenMove(board *shape.Board, side rules.Side) (rules.Square, bool) {
	size, exact := board.Rules()
	_, empty := board.Empty().First()
	if p.proof == nil || size != rules.Size || p.proof.Size != size || exact || empty+len(board.Stones()) != size*size {
		return 0, false
	}
	var stones [2][]proof.Point
	for _, stone := range board.Stones() {
		stones[stone.Side] = append(stones[stone.Side], plan.Point(stone.Square))
	}
	move, known := p.proof.Move(stones[side], stones[side.Other()])
	return plan.Square(move), known
}
