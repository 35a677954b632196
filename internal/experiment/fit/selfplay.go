package fit

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// sample is a position, and how its game went on for the mover and the other side.
type sample struct {
	board  eval.Board
	target [2]result
}

// result is a side's chance of winning, and that chance times its final lead.
type result struct{ win, winTimesLead float32 }

func resultOf(p eval.Prospect) result { return result{p.Win, p.Win * p.WinLead} }

const (
	// patience discounts a win for each ply that it takes. That is too little to
	// trade against a piece, but enough to tell progress from shuffling.
	patience = 0.9997
	// blunderRate is the share of random moves, which show what bad play leads to.
	blunderRate = 0.02
	// sparseRate is the share of games that start with pieces missing.
	sparseRate = 0.4
)

// selfPlayer plays both sides, each for its own points.
type selfPlayer struct {
	state  *gamestate.State
	search *negascout.Search
	plan   Plan
}

func newSelfPlayer(weights *eval.Weights, plan Plan) *selfPlayer {
	state := gamestate.New(eval.New(weights), nil)
	config := negascout.Short()
	config.TableKB = 128 // it is cleared for every game
	return &selfPlayer{state: state, search: negascout.New(state, config), plan: plan}
}

type playedPly struct {
	board    eval.Board
	expected eval.Forecast
	// calm is set if the best move is no capture: only there is the evaluation used.
	calm, blunder bool
}

// play plays the game of a seed, and reports whether it was drawn. A face-down
// game stops after its last flip, and the search's forecast there is its result.
func (p *selfPlayer) play(seed uint64) (samples []sample, drawn bool) {
	random := prng.Seeded(prng.Derive(seed, 0))
	game, secret, drawPoints := p.start(seed, random)
	p.search.Clear()
	var plies []playedPly
	for p.state.Begin(game); game.Ending() == cdc.Unfinished; p.state.Begin(game) {
		board := *p.state.Board()
		p.search.Begin(negascout.Goal{Side: board.Turn, DrawPoints: drawPoints})
		choice := p.search.Choose(negascout.Limits{Enough: func(nodes int) bool { return nodes >= p.plan.Nodes }})
		if p.plan.FaceDown && board.FaceDown == 0 {
			return label(plies, choice.Forecast, p.plan.Lambda), false
		}
		move := choice.Move
		if random.Float64() < blunderRate {
			moves := game.Position().AppendMoves(nil)
			move = moves[random.IntN(len(moves))]
		}
		plies = append(plies, playedPly{board, choice.Forecast, !board.Squares[choice.Move.To()].FaceUp(), move != choice.Move})
		if err := game.Play(cdc.Ply{Move: move, Revealed: secret.At(move.To())}); err != nil {
			panic("fit: the search chose an illegal move: " + err.Error())
		}
	}
	return label(plies, eval.Final(p.state.Board().Living.Lead(cdc.Red), game.Winner()), p.plan.Lambda), game.Winner() == cdc.NoColor
}

// start returns a game, what lies under its face-down pieces, and what a draw is worth in it.
func (p *selfPlayer) start(seed uint64, random *prng.Stream) (game *cdc.Game, secret cdc.Position, drawPoints float32) {
	secret = deal.Random(seed)
	switch {
	case p.plan.FaceDown:
		// A random first flip leaves no side without a colour.
		first := cdc.Square(random.IntN(cdc.NumSquares))
		return cdc.NewGame(cdc.Initial().After(cdc.NewFlip(first, secret.At(first))), cdc.HW2), secret, 0.5
	case random.Float64() < sparseRate:
		secret = deal.Sparse(seed)
	}
	return cdc.NewGame(secret, cdc.HW2), secret, cdc.DrawPoints
}

// label gives the calm positions of a game their targets.
func label(plies []playedPly, final eval.Forecast, lambda float32) []sample {
	samples := make([]sample, 0, len(plies))
	later := [2]result{resultOf(final[cdc.Red]), resultOf(final[cdc.Black])}
	for i := len(plies) - 1; i >= 0; i-- {
		ply := &plies[i]
		kept := lambda
		if ply.blunder {
			kept = 0 // what followed says nothing about good play here
		}
		for side := range later {
			expected := resultOf(ply.expected[side])
			later[side].win = patience * (kept*later[side].win + (1-kept)*expected.win)
			later[side].winTimesLead = patience * (kept*later[side].winTimesLead + (1-kept)*expected.winTimesLead)
		}
		if mover := ply.board.Turn; ply.calm {
			samples = append(samples, sample{ply.board, [2]result{later[mover], later[mover.Opponent()]}})
		}
	}
	return samples
}
