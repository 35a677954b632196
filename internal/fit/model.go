package fit

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/bitboard"
	"darkchess/internal/eval"
)

// model runs the networks of package eval in floating point, and backwards.
type model struct {
	weights *eval.Weights

	// What the last forward pass found.
	inputs []int
	hidden [eval.Hidden]float32
	heads  [eval.NumHeads]float32
	pieces []piece
	logits [eval.HeadGains]float32
}

type piece struct {
	square    cdc.Square
	kind      cdc.Kind
	waits     cdc.Color
	seenAs    [2]cdc.Piece // by the mover's pieces and by the others
	units     [eval.Width]float32
	gain, sum float32
}

// forward leaves a board's logits in m.logits.
func (m *model) forward(board *eval.Board) {
	w := m.weights
	m.forwardMaterial(board)
	m.pieces = m.pieces[:0]
	for rest := board.Occupied(); rest != 0; rest &= rest - 1 {
		square := bitboard.First(rest)
		relative := eval.Relative(board.Turn, board.Squares[square])
		m.pieces = append(m.pieces, piece{
			square: square, kind: relative.Kind(), waits: relative.Color(),
			seenAs: [2]cdc.Piece{relative, eval.Relative(cdc.Black, relative)},
			gain:   eval.Sigmoid(m.heads[eval.HeadGains+relative]),
		})
	}
	var situation float32
	for i := range m.pieces {
		p := &m.pieces[i]
		p.units = w.Turn[p.waits][p.kind]
		addRow(&p.units, &w.Squares[p.kind][eval.Place(p.square)])
		for j := range m.pieces {
			if other := &m.pieces[j]; i != j {
				addRow(&p.units, &w.Pairs[p.kind][other.seenAs[p.waits]][eval.Offset(p.square, other.square)])
			}
		}
		for k, weight := range &w.Out[p.waits][p.kind] {
			p.units[k] = max(0, p.units[k])
			p.sum += p.units[k] * weight
		}
		situation += p.gain * p.sum
	}
	quiet := w.Quiet[eval.QuietStage(int(board.Quiet))]
	for head := range m.logits {
		m.logits[head] = m.heads[head] + situationShares[head]*situation
	}
	m.logits[eval.HeadWin] += quiet
	m.logits[eval.HeadLoss] += quiet
}

var situationShares = [eval.HeadGains]float32{
	eval.HeadWin: 1, eval.HeadLoss: -1, eval.HeadWinLead: eval.LeadShare, eval.HeadLossLead: -eval.LeadShare,
}

func (m *model) forwardMaterial(board *eval.Board) {
	m.inputs = eval.AppendInputs(m.inputs[:0], board.Living, board.Turn)
	clear(m.hidden[:])
	for _, input := range m.inputs {
		addWide(&m.hidden, &m.weights.Inputs[input])
	}
	m.heads = m.weights.HeadBias
	for i, unit := range &m.hidden {
		if unit > 0 {
			for head := range m.heads {
				m.heads[head] += unit * m.weights.Heads[head][i]
			}
		}
	}
}

// learn adds the gradient of a sample's cross-entropy, and returns the squared
// error of the two chances of winning.
func (m *model) learn(s *sample, gradient *eval.Weights) float64 {
	m.forward(&s.board)
	var heads [eval.NumHeads]float32
	for side, target := range s.target {
		heads[eval.HeadWin+side] = eval.Sigmoid(m.logits[eval.HeadWin+side]) - target.win
		heads[eval.HeadWinLead+side] = target.win*eval.Sigmoid(m.logits[eval.HeadWinLead+side]) - target.winTimesLead
	}
	gradient.Quiet[eval.QuietStage(int(s.board.Quiet))] += heads[eval.HeadWin] + heads[eval.HeadLoss]
	var situation float32
	for head, share := range situationShares {
		situation += share * heads[head]
	}
	for i := range m.pieces {
		p := &m.pieces[i]
		heads[eval.HeadGains+p.seenAs[0]] += situation * p.sum * p.gain * (1 - p.gain)
		m.backwardPiece(i, situation*p.gain, gradient)
	}
	m.backwardMaterial(&heads, gradient)
	return math.Pow(float64(heads[eval.HeadWin]), 2) + math.Pow(float64(heads[eval.HeadLoss]), 2)
}

func (m *model) backwardPiece(i int, slope float32, gradient *eval.Weights) {
	p := &m.pieces[i]
	var units [eval.Width]float32
	for k, unit := range &p.units {
		if unit > 0 {
			gradient.Out[p.waits][p.kind][k] += slope * unit
			units[k] = slope * m.weights.Out[p.waits][p.kind][k]
		}
	}
	addRow(&gradient.Turn[p.waits][p.kind], &units)
	addRow(&gradient.Squares[p.kind][eval.Place(p.square)], &units)
	for j := range m.pieces {
		if other := &m.pieces[j]; i != j {
			addRow(&gradient.Pairs[p.kind][other.seenAs[p.waits]][eval.Offset(p.square, other.square)], &units)
		}
	}
}

func (m *model) backwardMaterial(heads *[eval.NumHeads]float32, gradient *eval.Weights) {
	var hidden [eval.Hidden]float32
	for head, slope := range heads {
		gradient.HeadBias[head] += slope
	}
	for i, unit := range &m.hidden {
		if unit > 0 {
			for head, slope := range heads {
				gradient.Heads[head][i] += slope * unit
				hidden[i] += slope * m.weights.Heads[head][i]
			}
		}
	}
	for _, input := range m.inputs {
		addWide(&gradient.Inputs[input], &hidden)
	}
}

// addRow takes most of the time of learning, so it is unrolled.
func addRow(sum, row *[eval.Width]float32) {
	for i := 0; i < eval.Width; i += 8 {
		s, r := (*[8]float32)(sum[i:]), (*[8]float32)(row[i:])
		s[0], s[1], s[2], s[3] = s[0]+r[0], s[1]+r[1], s[2]+r[2], s[3]+r[3]
		s[4], s[5], s[6], s[7] = s[4]+r[4], s[5]+r[5], s[6]+r[6], s[7]+r[7]
	}
}

func addWide(sum, row *[eval.Hidden]float32) {
	for i := 0; i < eval.Hidden; i += eval.Width {
		addRow((*[eval.Width]float32)(sum[i:]), (*[eval.Width]float32)(row[i:]))
	}
}
