package negascout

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
	list := &s.lists[ply]
	s.listCaptures(list, pass)
	for i := range list.moves {
		move := list.pick(i)
		if s.config.Reductions && (captures >= freeCaptures && move.To() != s.state.LastTarget() || s.losesMaterial(move)) {
			continue
		}
		s.state.Play(move)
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
