package spar

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// Duel plays a contested deal, or one that is face down, and returns the half points of the player that moves first.
func Duel(seed uint64, faceDown bool, first, second *Player) (halves int) {
	secret := deal.Random(seed)
	start := afterFirstFlip(secret, prng.Seeded(prng.Derive(seed, 0)))
	if !faceDown {
		start = deal.Contested(seed)
	}
	first.search.Clear()
	second.search.Clear()
	game := cdc.NewGame(start, cdc.HW2)
	var judge adjudicator
	for ; game.Ending() == cdc.Unfinished; first, second = second, first {
		choice := first.choose(game)
		if judge.isDecided(&choice.Forecast) {
			return halvesOf(start.Turn(), judge.winner)
		}
		MustPlay(game, cdc.Ply{Move: choice.Move, Revealed: secret.At(choice.Move.To())})
	}
	return halvesOf(start.Turn(), game.Winner())
}

func halvesOf(side, winner cdc.Color) int {
	switch winner {
	case side:
		return 2
	case cdc.NoColor:
		return 1
	}
	return 0
}
