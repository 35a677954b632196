package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
)

// searchFlip returns the mean worth of a flip's outcomes to its player, rounded
// down. Each is searched to the depth.
//
// Star1 (Ballard, 1983) gives an outcome the window beyond which the mean leaves
// its own, whatever the outcomes to come may be worth.
func (s *Search) searchFlip(square cdc.Square, depth, ply int, alpha, beta Score) Score {
	key := s.flipKey(square)
	if known := s.table.find(key); s.settles(known, depth, alpha, beta) {
		return Score(known.score)
	}
	if s.config.Probing && depth > 0 && beta-alpha == 1 {
		if score, shown := s.probeFlip(square, depth, ply, alpha); shown {
			s.table.store(key, entry{score: int16(score), depth: int8(depth), bound: upper})
			return score
		}
	}
	if !s.config.Star1 {
		alpha, beta = -MaxScore, MaxScore
	}
	var (
		total    = Score(s.state.Revealable().Len())
		rest     = total
		sum      Score
		forecast eval.Blend
		found    = entry{depth: int8(depth), bound: exact}
	)
	s.eachOutcome(key, depth, func(piece cdc.Piece, weight Score) bool {
		rest -= weight
		low := divideDown((alpha+1)*total-1-sum-rest*MaxScore, weight)
		high := -divideDown(sum-rest*MaxScore-beta*total, weight)
		s.state.Flip(square, piece)
		score := -s.search(depth, ply+1, -min(high, MaxScore), -max(low, -MaxScore))
		s.state.Undo()
		if s.stopped {
			return false
		}
		sum += weight * score
		forecast.Add(&s.forecasts[ply+1], int(weight))
		if score <= low {
			sum, found.bound = sum+rest*MaxScore, upper
		} else if score >= high {
			sum, found.bound = sum-rest*MaxScore, lower
		}
		return found.bound == exact
	})
	if s.stopped {
		return 0
	}
	s.forecasts[ply+1], found.score = forecast.Mean(), int16(divideDown(sum, total))
	s.table.store(key, found)
	return Score(found.score)
}

// flipKey identifies the chance node of a flip from the current position.
func (s *Search) flipKey(square cdc.Square) uint64 {
	const apart = 1 << 12 // from the contexts of positions' keys
	return s.key() ^ (apart+uint64(square))*spread
}

func divideDown(x, positive Score) Score {
	if x < 0 {
		x -= positive - 1
	}
	return x / positive
}
