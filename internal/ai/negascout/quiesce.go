package negascout

import "darkchess/cdc"

// On a full board nearly every piece can capture. After this many captures in
// a row only recaptures are tried, which keeps the search from exploding.
const freeCaptures = 4

// quiesce searches captures only, and lets the mover stop at the evaluation.
func (s *Search) quiesce(captures, ply int, alpha, beta Score) Score {
	if score, over := s.visit(ply); over {
		return score
	}
	best := s.evaluate(ply)
	if best >= beta || !s.config.Quiescence {
		return best
	}
	for left := s.listCaptures(&s.lists[ply], captures); len(left) > 0; left = left[1:] {
		for i := 1; i < len(left); i++ { // brings the highest to the front, with no branch
			left[0], left[i] = max(left[0], left[i]), min(left[0], left[i])
		}
		s.state.Play(cdc.Move(left[0]))
		score := -s.quiesce(captures+1, ply+1, -beta, -max(alpha, best))
		s.state.Undo()
		if score > best {
			best, s.forecasts[ply] = score, s.forecasts[ply+1]
		}
		if best >= beta || s.stopped {
			break
		}
	}
	return best
}

// listCaptures returns those worth trying after some in a row. Each is its rank above its move's 16 bits.
func (s *Search) listCaptures(list *moveList, captures int) []int32 {
	var moves []cdc.Move
	switch {
	case !s.config.Reductions:
		moves = s.state.AppendCaptures(list.store[:0])
	case captures < freeCaptures:
		moves = s.state.AppendSoundCaptures(list.store[:0], ^uint32(0))
	default:
		moves = s.state.AppendSoundCaptures(list.store[:0], 1<<s.state.LastTarget())
	}
	ranked := list.ranks[:len(moves)]
	for i, move := range moves {
		ranked[i] = captureRank(&s.state.Board().Squares, move)<<16 | int32(move)
	}
	return ranked
}
