package negascout

import (
	"math"
	"slices"

	"darkchess/cdc"
)

// worth orders captures. It is a rough guess, and no part of the evaluation.
var worth = [16]int32{
	10, 9, 5, 3, 2, 5, 1,
	10, 9, 5, 3, 2, 5, 1,
}

// The ranks of moves, around those that steps have by their history.
const (
	rankFlip    = -1 << 20
	rankUnrated = 0
	rankPass    = 1 << 19
	rankKiller  = 1 << 20
	rankCapture = 2 << 20
	rankBest    = 3 << 20
	maxHistory  = 1 << 14
	// historyPerGap makes one unit of the policy's logits worth a third of the best history.
	historyPerGap = 20
)

// pass stands for a harmless flip where flips are too costly to search. It has
// the code of a1-b2, which is never legal.
const pass cdc.Move = cdc.NumFiles + 1

// moveList hands out moves by rank, sorting no further than it is asked to.
type moveList struct {
	moves []cdc.Move
	ranks [cdc.MaxMoves]int32
	// gaps holds how far each move's logit is below the policy's first choice.
	gaps  [cdc.MaxMoves]int32
	store [cdc.MaxMoves]cdc.Move
	// killer is the last step that refuted a position at this ply.
	killer cdc.Move
	// unrated is set until the steps and flips have been ranked, and byPolicy if the policy is to have a say in that.
	unrated, byPolicy bool
}

// pick returns the i-th best move of the current position, once those before it have been picked. Most
// positions are refuted by the first, so the dear part of ranking waits until a later step or a flip is needed.
func (s *Search) pick(list *moveList, i int) cdc.Move {
	move := list.pick(i)
	if rank := list.ranks[i]; list.unrated && (rank == rankUnrated || rank == rankKiller && i > 0) {
		s.rate(list, i)
		return list.pick(i)
	}
	return move
}

func (m *moveList) pick(i int) cdc.Move {
	best := i + highest(m.ranks[i:len(m.moves)])
	m.moves[i], m.moves[best] = m.moves[best], m.moves[i]
	m.ranks[i], m.ranks[best] = m.ranks[best], m.ranks[i]
	m.gaps[i], m.gaps[best] = m.gaps[best], m.gaps[i]
	return m.moves[i]
}

// highest returns the index of the first highest rank. With both in one number, it needs no branch,
// which would often be mispredicted. If it were inlined, the compiler would put one back.
//
//go:noinline
func highest(ranks []int32) int {
	best := int64(math.MinInt64)
	for i, rank := range ranks {
		best = max(best, int64(rank)<<8-int64(i))
	}
	return int(uint8(-best))
}

// captureRank puts the most valuable victim first, then the least valuable attacker.
func captureRank(squares *[cdc.NumSquares]cdc.Piece, move cdc.Move) int32 {
	return 16*worth[squares[move.To()%cdc.NumSquares]%16] - worth[squares[move.From()%cdc.NumSquares]%16]
}

// listAll lists every move, with a pass in place of the flips if little depth is left.
func (s *Search) listAll(list *moveList, depth int) {
	list.moves = s.state.AppendCaptures(list.store[:0])
	for i, move := range list.moves {
		list.ranks[i] = rankCapture + captureRank(&s.state.Board().Squares, move)
	}
	captures := len(list.moves)
	switch list.moves = s.state.AppendSteps(list.moves); {
	case !s.config.Reductions || depth >= s.config.FlipDepth:
		list.moves = s.state.AppendFlips(list.moves)
	case s.state.Board().FaceDown != 0:
		list.moves = append(list.moves, pass)
	}
	for i := captures; i < len(list.moves); i++ {
		switch list.ranks[i] = rankUnrated; list.moves[i] {
		case pass:
			list.ranks[i] = rankPass
		case list.killer:
			if !list.killer.IsFlip() {
				list.ranks[i] = rankKiller
			}
		}
	}
	// On the last ply the policy costs more than it saves.
	list.unrated, list.byPolicy = true, s.config.Policy && depth >= 2 && len(list.moves) > 1
	clear(list.gaps[:len(list.moves)])
}

// prefer puts the move of the position's entry first.
func (m *moveList) prefer(known entry) {
	if i := slices.Index(m.moves, known.move); i >= 0 && known.bound != 0 {
		m.ranks[i] = rankBest
	}
}

// rate ranks the steps from the i-th move on by the policy and by how often they have
// refuted other positions, and the flips by the policy and their last scores.
func (s *Search) rate(list *moveList, i int) {
	if list.unrated = false; list.byPolicy {
		s.measureGaps(list)
	}
	for ; i < len(list.moves); i++ {
		switch move := list.moves[i]; {
		case list.ranks[i] != rankUnrated:
		case move.IsFlip():
			list.ranks[i] = rankFlip + int32(s.table.find(s.flipKey(move.To())).score) - list.gaps[i]
		default:
			list.ranks[i] = int32(*s.historyOf(move)) - historyPerGap*list.gaps[i]
		}
	}
}

func (s *Search) measureGaps(list *moveList) {
	gaps, passAt := list.gaps[:len(list.moves)], slices.Index(list.moves, pass)
	if passAt >= 0 { // the policy knows no pass, so it rates another move twice
		list.moves[passAt] = list.moves[(passAt+1)%len(gaps)]
	}
	s.state.Rate(gaps, list.moves)
	first := slices.Max(gaps)
	for i, logit := range gaps {
		gaps[i] = first - logit
	}
	if passAt >= 0 {
		list.moves[passAt], gaps[passAt] = pass, 0
	}
}

func (s *Search) isStep(move cdc.Move) bool {
	return !s.isCapture(move) && !move.IsFlip() && move != pass
}

func (s *Search) historyOf(move cdc.Move) *int16 {
	return &s.history[s.state.Board().Squares[move.From()]%16][move%cdc.MoveSpace]
}

func (s *Search) isCapture(move cdc.Move) bool {
	return s.state.Board().Squares[move.To()].FaceUp() && move != pass
}

// reward remembers that the list's i-th move refuted a position, and that the
// steps before it did not.
func (s *Search) reward(list *moveList, i, depth int) {
	if !s.config.Ordering || !s.isStep(list.moves[i]) {
		return
	}
	list.killer = list.moves[i]
	bonus := int32(min(32*depth*depth, maxHistory/8))
	for j, move := range list.moves[:i+1] {
		if !s.isStep(move) {
			continue
		}
		change := -bonus
		if j == i {
			change = bonus
		}
		history := s.historyOf(move)
		*history += int16(change - int32(*history)*bonus/maxHistory)
	}
}
