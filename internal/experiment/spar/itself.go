package spar

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/experiment/samples"
)

const (
	// blunderRate is the share of random moves, which show what bad play leads to.
	blunderRate = 0.02
	// Of the face-up games, sparseRate start with pieces missing, and contestedRate
	// with the armies apart. The rest are plain deals, as in the homework.
	sparseRate, contestedRate = 0.2, 0.4
	// playedOutRate is the share of games that are never adjudicated. They teach how a
	// won game is won, and correct the networks where they are sure and wrong.
	playedOutRate = 0.2
)

// PlayItself plays the game of a seed, and keeps what the search thought. It begins face down with some chance.
func (p *Player) PlayItself(seed uint64, faceDownShare float64) samples.Game {
	random := prng.Seeded(prng.Derive(seed, 0))
	secret := deal.Random(seed)
	start := secret
	switch faceDown, kind := random.Float64() < faceDownShare, random.Float64(); {
	case faceDown:
		start = afterFirstFlip(secret, random)
	case kind < sparseRate:
		start = deal.Sparse(seed)
	case kind < sparseRate+contestedRate:
		start = deal.Contested(seed)
	}
	playedOut := random.Float64() < playedOutRate
	game, record := cdc.NewGame(start, cdc.HW2), samples.Game{Start: start}
	var judge adjudicator
	for p.search.Clear(); game.Ending() == cdc.Unfinished; {
		choice := p.choose(game)
		if !playedOut && judge.isDecided(&choice.Forecast) {
			record.Result, record.Adjudicated = samples.ValueOf(choice.Forecast), true
			return record
		}
		move := choice.Move
		if random.Float64() < blunderRate {
			moves := game.Position().AppendMoves(nil)
			move = moves[random.IntN(len(moves))]
		}
		MustPlay(game, cdc.Ply{Move: move, Revealed: secret.At(move.To())})
		record.Plies = append(record.Plies, samples.Ply{Ply: game.Ply(game.Len() - 1), Best: choice.Move, Value: samples.ValueOf(choice.Forecast)})
	}
	record.Result = ResultOf(game)
	return record
}

// ResultOf returns the value of a game that is over.
func ResultOf(game *cdc.Game) samples.Value {
	end := game.Position()
	return samples.ValueOf(eval.Final(end.Material(cdc.Red)-end.Material(cdc.Black), game.Winner()))
}

// afterFirstFlip starts a face-down game with a random flip, which leaves no side without a colour.
func afterFirstFlip(secret cdc.Position, random *prng.Stream) cdc.Position {
	first := cdc.Square(random.IntN(cdc.NumSquares))
	return cdc.Initial().After(cdc.NewFlip(first, secret.At(first)))
}

// adjudicator ends a game once both sides have long been sure of one result. Most
// plies of a whole game come after that, and teach little.
type adjudicator struct {
	winner cdc.Color
	plies  int
}

func (a *adjudicator) isDecided(forecast *eval.Forecast) bool {
	const sure, enough = 0.97, 8
	red, black := forecast[cdc.Red].Win, forecast[cdc.Black].Win
	winner, chance := cdc.NoColor, 1-red-black
	if red > chance {
		winner, chance = cdc.Red, red
	}
	if black > chance {
		winner, chance = cdc.Black, black
	}
	if winner != a.winner || chance < sure {
		a.winner, a.plies = winner, 0
	} else {
		a.plies++
	}
	return a.plies >= enough
}
