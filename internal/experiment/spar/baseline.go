package spar

import (
	"darkchess/cdc"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/experiment/samples"
)

// Partner stands in for the baseline, in a few thousandths of its time.
type Partner struct {
	predictor *hope.Predictor
	runner    *playout.Runner
}

// replyWork, in playouts, lets the partner look ahead. By the network alone it makes mistakes that the baseline never does.
const replyWork = 100

// NewPartner returns one that chooses by a predictor.
func NewPartner(predictor *hope.Predictor, runner *playout.Runner) *Partner {
	return &Partner{predictor: predictor, runner: runner}
}

// choose favours the likeliest moves. Drawing by the chances themselves would add the predictor's doubt to its errors, and play worse than the baseline does.
func (p *Partner) choose(player *Player, random *prng.Stream) cdc.Move {
	var (
		buffer  [cdc.MaxMoves]cdc.Move
		chances [cdc.MaxMoves]float64
		total   float64
	)
	moves := player.state.AppendMoves(buffer[:0])
	p.predictor.Sharpen(chances[:], player.state.Board(), moves, p.runner, replyWork, nil)
	for i, chance := range chances[:len(moves)] {
		chances[i] = float64(chance * chance * chance)
		total += chances[i]
	}
	return moves[Draw(chances[:len(moves)], total*random.Float64())]
}

// PlayBaseline plays the game of a seed for the homework's points, by hope's networks. It returns the side that the partner had.
func (p *Player) PlayBaseline(seed uint64, partner *Partner) (record samples.Game, weak cdc.Color) {
	// A game that is not played out ends once it has been as good as won for a while. The opening decides most of the bonus.
	const playedOutShare, sure, enough = 0.4, 0.95, 12
	random := prng.Seeded(prng.Derive(seed, 0))
	weak = cdc.Color(random.IntN(2))
	goal := negascout.Goal{Side: weak.Opponent(), DrawPoints: cdc.DrawPoints}
	p.search.Clear()
	record.Start = p.hardStart(seed, goal, random)
	game, playedOut, won := cdc.NewGame(record.Start, cdc.HW2), random.Float64() < playedOutShare, 0
	for game.Ending() == cdc.Unfinished {
		var ply samples.Ply
		p.state.BeginAgainst(game, weak)
		p.search.Begin(goal)
		if game.Position().Turn() == weak {
			ply.Best = partner.choose(p, random)
		} else {
			ply.Best = p.think().Move
		}
		// The search's own forecast expects the best replies. The one after the move expects the baseline's.
		p.state.Play(ply.Best)
		ply.Move, ply.Value = ply.Best, samples.ValueOf(*p.search.Settled())
		if won++; ply.Value[goal.Side].Win < sure {
			won = 0
		}
		if !playedOut && won >= enough {
			record.Result, record.Adjudicated = ply.Value, true
			return record, weak
		}
		if game.Position().Turn() != weak && random.Float64() < blunderRate {
			moves := game.Position().AppendMoves(nil)
			ply.Move = moves[random.IntN(len(moves))]
		}
		MustPlay(game, ply.Ply)
		record.Plies = append(record.Plies, ply)
	}
	record.Result = ResultOf(game)
	return record, weak
}

// hardStart returns a plain deal, a sparse one, or the worst of several. Games that are not won come from bad starts.
func (p *Player) hardStart(seed uint64, goal negascout.Goal, random *prng.Stream) cdc.Position {
	const sparseShare, badShare, tries = 0.15, 0.4, 8
	kind, worst := random.Float64(), deal.Random(seed)
	if kind < sparseShare {
		return deal.Sparse(seed)
	}
	for i, lowest := uint64(1), negascout.MaxScore; kind < sparseShare+badShare && i <= tries; i++ {
		start := deal.Random(prng.Derive(seed, i))
		p.state.BeginAgainst(cdc.NewGame(start, cdc.HW2), goal.Side.Opponent())
		p.search.Begin(goal)
		if score := goal.Score(p.search.Settled(), goal.Side); score < lowest {
			worst, lowest = start, score
		}
	}
	return worst
}

// Draw returns the index at which some chances add up to a mark.
func Draw(chances []float64, mark float64) int {
	for i, chance := range chances {
		if mark -= chance; mark < 0 {
			return i
		}
	}
	return len(chances) - 1
}
