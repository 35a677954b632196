package alphabeta

import "darkchess/games/checkers/internal/rules"

const hintBits = 18

// order guesses which moves are best. It holds no scores, since those would depend on
// the cutoff and on repetitions, so it changes only the search's speed, unless the cutoff reads the window.
type order struct {
	// hints holds the move that was last best in a position. Collisions are harmless.
	hints [1 << hintBits]uint16
	// history counts how often a move was best anywhere.
	history [2][1 << 12]int32
}

func keyOf(p *rules.Position) uint32 {
	mixed := uint64(p.Pieces[0])*0x9e3779b97f4a7c15 + uint64(p.Pieces[1])*0xbf58476d1ce4e5b9 + (uint64(p.Kings)<<1|uint64(p.Turn))*0x94d049bb133111eb
	return uint32(mixed >> (64 - hintBits))
}

func ends(m rules.Move) uint16 { return uint16((m.From-1).Len()<<6 | (m.To - 1).Len()) }

func (o *order) sort(key uint32, side rules.Side, moves []rules.Move) {
	if len(moves) < 2 {
		return
	}
	var room [32]int
	merits, hint := room[:0], o.hints[key]
	for i, move := range moves {
		merit := int(o.history[side][ends(move)]) + move.Captured.Len()<<24
		if ends(move) == hint {
			merit = 1 << 30
		}
		merits = append(merits, 0)
		for ; i > 0 && merits[i-1] < merit; i-- {
			moves[i], merits[i] = moves[i-1], merits[i-1]
		}
		moves[i], merits[i] = move, merit
	}
}

func (o *order) reward(key uint32, side rules.Side, move rules.Move, depthLeft int) {
	o.hints[key] = ends(move)
	count := &o.history[side][ends(move)]
	*count = min(*count+int32(depthLeft*depthLeft), 1<<23)
}

// age lets the next move's search outweigh the last one's.
func (o *order) age() {
	for side := range o.history {
		for i := range o.history[side] {
			o.history[side][i] /= 8
		}
	}
}
