package eval

import "darkchess/cdc"

// NumActions bounds [Action]: a step, or the capture of one of seven kinds, in four directions.
const NumActions = (1 + cdc.NumKinds) * numDirections

const numDirections = 4

// Action numbers a move among those of its piece, as that piece sees the board.
// Victim is what the move's destination holds. A flip is action 0.
func Action(move cdc.Move, victim cdc.Piece) int {
	action := int(directions[move%cdc.MoveSpace])
	if victim.FaceUp() {
		action += (1 + int(victim.Kind())) * numDirections
	}
	return action
}

var directions = func() (table [cdc.MoveSpace]uint8) {
	for move := range cdc.Move(cdc.MoveSpace) {
		ownFile, ownRank := mirrored(move.From(), move.From())
		switch file, rank := mirrored(move.From(), move.To()); {
		case file < ownFile:
			table[move] = 1
		case rank > ownRank:
			table[move] = 2
		case rank < ownRank:
			table[move] = 3
		}
	}
	return table
}()

type policyNetwork struct {
	sight
	out [CoveredKind + 1][NumActions]row
}

func (n *policyNetwork) load(w *Policy) {
	n.sight.load(&w.Sight)
	for kind := range w.Out {
		for action := range w.Out[kind] {
			n.out[kind][action] = fixedRow(&w.Out[kind][action], outScale)
		}
	}
}

// LogitScale is one unit of a logit from [Evaluator.Rate].
const LogitScale = sumScale

// Rate writes the policy's logit of each move of the side to move: its chance of
// being the best is in proportion to exp(logit / LogitScale).
func (e *Evaluator) Rate(logits []int32, b *Board, moves []cdc.Move) {
	var (
		n      = &e.policy
		sums   = &e.policySums
		looked uint32
	)
	if b.Weak() != cdc.NoColor {
		n = &e.hopefulPolicy
	}
	for i, move := range moves {
		from, kind := move.From(), cdc.Kind(CoveredKind)
		if !move.IsFlip() {
			kind = b.Squares[from].Kind()
		}
		switch {
		case move.IsFlip():
			code := coveredCode + cdc.Piece(b.Turn&1)
			n.see(&sums[from], n.surroundings(code, kind, from, b), &nothing, &n.covered[b.Turn&1], &ways[from], &b.Squares, b.FaceUp())
		case looked&(1<<from) == 0:
			n.look(&sums[from], b, from)
			looked |= 1 << from
		}
		logits[i] = n.output(&sums[from], &n.out[kind][Action(move, b.Squares[move.To()])]) / outScale
	}
}

func (n *policyNetwork) output(sum, weights *row) (total int32) {
	if n.vector {
		return outputAVX2(sum, weights)
	}
	for i, unit := range sum {
		total += int32(max(0, unit)) * int32(weights[i])
	}
	return total
}
