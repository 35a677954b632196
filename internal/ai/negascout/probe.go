package negascout

import "darkchess/cdc"

// probeFlip tries to show cheaply that a flip is worth no more than alpha, as most are.
//
// Star1 must allow any score for the outcomes to come, so its windows are wide, and
// dear. Like Star2, this first probes every outcome. Each gets a null window, at
// its last score plus a share of the slack that those scores leave under alpha.
// The bound that it returns is as exact as the searches of the outcomes are.
func (s *Search) probeFlip(square cdc.Square, depth, ply int, alpha Score) (upperBound Score, shown bool) {
	var (
		total   = Score(s.state.Revealable().Len())
		rest    = total
		guesses [cdc.NumPieces]Score
		sum     Score
	)
	s.eachOutcome(0, 0, func(piece cdc.Piece, weight Score) bool {
		s.state.Flip(square, piece)
		guesses[piece] = -s.guess(ply + 1)
		s.state.Undo()
		sum += weight * guesses[piece]
		return true
	})
	s.eachOutcome(s.flipKey(square), depth, func(piece cdc.Piece, weight Score) bool {
		if s.stopped {
			return false
		}
		limit := min(max(guesses[piece]+divideDown(alpha*total-sum, rest), -MaxScore), MaxScore-1)
		s.state.Flip(square, piece)
		score := -s.search(depth, ply+1, -limit-1, -limit)
		if score > limit {
			score = max(score, -s.search(depth, ply+1, -MaxScore, -limit))
		}
		s.state.Undo()
		sum, rest = sum+weight*(score-guesses[piece]), rest-weight
		return true
	})
	upperBound = divideDown(sum, total)
	return upperBound, upperBound <= alpha && !s.stopped
}

// guess returns the position's last score, or else its score after the captures.
func (s *Search) guess(ply int) Score {
	if known := s.table.find(s.key()); known.bound != 0 {
		return Score(known.score)
	}
	return s.quiesce(0, ply, -MaxScore, MaxScore)
}
