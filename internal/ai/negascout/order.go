package negascout

import (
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
}

// pick returns the i-th best move, once those before it have been picked.
func (m *moveList) pick(i int) cdc.Move {
	best := i
	for j := i + 1; j < len(m.moves); j++ {
		if m.ranks[j] > m.ranks[best] {
			best = j
		}
	}
	m.moves[i], m.moves[best] = m.moves[best], m.moves[i]
	m.ranks[i], m.ranks[best] = m.ranks[best], m.ranks[i]
	m.gaps[i], m.gaps[best] = m.gaps[best], m.gaps[i]
	return m.moves[i]
}

// listCaptures ranks the most valuable victim first, then the least valuable attacker.
func (s *Search) listCaptures(list *moveList, best cdc.Move) {
	squares := &s.state.Board().Squares
	list.moves = s.state.AppendCaptures(list.store[:0])
	for i, move := range list.moves {
		list.ranks[i] = rankCapture + 16*worth[squares[move.To()]%16] - worth[squares[move.From()]%16]
		if move == best {
			list.ranks[i] = rankBest
		}
	}
}

// listAll adds the steps, ranked by the policy and by how often they have refuted other
// positions, and then the flips, ranked by their last scores, or else a pass.
func (s *Search) listAll(list *moveList, known entry, depth int) {
	best, withFlips := known.move, !s.config.Reductions || depth >= s.config.FlipDepth
	s.listCaptures(list, best)
	captures := len(list.moves)
	if list.moves = s.state.AppendSteps(list.moves); withFlips {
		list.moves = s.state.AppendFlips(list.moves)
	}
	s.measureGaps(list, depth)
	if !withFlips && s.state.Board().FaceDown != 0 {
		list.gaps[len(list.moves)], list.moves = 0, append(list.moves, pass)
	}
	for i := captures; i < len(list.moves); i++ {
		switch move := list.moves[i]; {
		case move == best && known.bound != 0:
			list.ranks[i] = rankBest
		case move == pass:
			list.ranks[i] = rankPass
		case move.IsFlip():
			list.ranks[i] = rankFlip + int32(s.table.find(s.flipKey(move.To())).score) - list.gaps[i]
		case move == list.killer:
			list.ranks[i] = rankKiller
		default:
			list.ranks[i] = int32(*s.historyOf(move)) - historyPerGap*list.gaps[i]
		}
	}
}

// measureGaps spares the last ply the policy, which there costs more than it saves.
func (s *Search) measureGaps(list *moveList, depth int) {
	gaps := list.gaps[:len(list.moves)]
	if !s.config.Policy || depth < 2 || len(gaps) < 2 {
		clear(gaps)
		return
	}
	s.state.Rate(gaps, list.moves)
	first := slices.Max(gaps)
	for i, logit := range gaps {
		gaps[i] = first - logit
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

// losesMaterial reports whether a capture gives a piece for a cheaper one.
func (s *Search) losesMaterial(move cdc.Move) bool {
	squares := &s.state.Board().Squares
	return worth[squares[move.From()]%16] > worth[squares[move.To()]%16]+1 && s.state.IsGuarded(move)
}
