package main

import (
	"darkchess/games"
	"darkchess/mcts"
)

// greed is a parameter: main declares it, and the engine's flag --greed sets it.
var greed = 0.0

// Promise is 1 for a move into the far corner, and less the more steps are left.
func (s *state) Promise(move games.Move) float64 {
	to, goal := s.target(move), goals[s.turn]
	columns, rows := goal%size-to%size, goal/size-to/size
	return 1 / float64(1+max(columns, -columns, rows, -rows))
}

// PlayoutMove makes the state a [games.PlayoutPolicy].
func (s *state) PlayoutMove(legal []games.Move, random mcts.Random) games.Move {
	choice := legal[int(random.Float64()*float64(len(legal)))]
	if greed > 0 && random.Float64() < greed {
		for _, move := range legal {
			if s.Promise(move) > s.Promise(choice) {
				choice = move
			}
		}
	}
	return choice
}
