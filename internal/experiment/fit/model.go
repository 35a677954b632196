package fit

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/chess/bitboard"
)

// model runs the networks of package eval in floating point, and backwards.
type model struct {
	weights *eval.Networks

	// What the last forward pass found.
	board  *eval.Board
	inputs []*[eval.Hidden]float32
	hidden [eval.Hidden]float32
	heads  [eval.NumHeads]float32
	pieces []piece
	logits [eval.HeadGains]float32

	rows []*[eval.Width]float32 // scratch space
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
	m.board = board
	m.forwardMaterial()
	m.pieces = m.pieces[:0]
	for rest := board.FaceUp(); rest != 0; rest &= rest - 1 {
		square := cdc.Square(bitboard.First(rest))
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
		m.rows = m.appendRows(m.rows[:0], w, i)
		for _, row := range m.rows {
			eval.AddRow(p.units[:], row[:])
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

// appendRows appends the rows of w that the i-th piece sums, beside its bias.
func (m *model) appendRows(rows []*[eval.Width]float32, w *eval.Networks, i int) []*[eval.Width]float32 {
	p := &m.pieces[i]
	rows = append(rows, &w.Squares[p.kind][eval.Place(p.square)])
	for j := range m.pieces {
		if other := &m.pieces[j]; i != j {
			rows = append(rows, &w.Pairs[p.kind][other.seenAs[p.waits]][eval.Offset(p.square, other.square)])
		}
	}
	for rest := m.board.FaceDown; rest != 0; rest &= rest - 1 {
		rows = append(rows, &w.Covers[p.kind][eval.Offset(p.square, cdc.Square(bitboard.First(rest)))])
	}
	return rows
}

var situationShares = [eval.HeadGains]float32{
	eval.HeadWin: 1, eval.HeadLoss: -1, eval.HeadWinLead: eval.LeadShare, eval.HeadLossLead: -eval.LeadShare,
}

func (m *model) forwardMaterial() {
	m.inputs = m.weights.AppendInputs(m.inputs[:0], m.board)
	m.hidden = eval.SumRows(m.inputs)
	m.heads = m.weights.HeadsOf(&m.hidden)
}

// learn adds the gradient of a sample's cross-entropy, and returns the squared
// error of the two chances of winning.
func (m *model) learn(s *sample, gradient *eval.Networks) float64 {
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

func (m *model) backwardPiece(i int, slope float32, gradient *eval.Networks) {
	p := &m.pieces[i]
	var units [eval.Width]float32
	for k, unit := range &p.units {
		if unit > 0 {
			gradient.Out[p.waits][p.kind][k] += slope * unit
			units[k] = slope * m.weights.Out[p.waits][p.kind][k]
		}
	}
	m.rows = m.appendRows(append(m.rows[:0], &gradient.Turn[p.waits][p.kind]), gradient, i)
	for _, row := range m.rows {
		eval.AddRow(row[:], units[:])
	}
}

func (m *model) backwardMaterial(heads *[eval.NumHeads]float32, gradient *eval.Networks) {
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
	m.inputs = gradient.AppendInputs(m.inputs[:0], m.board)
	for _, row := range m.inputs {
		eval.AddRow(row[:], hidden[:])
	}
}
