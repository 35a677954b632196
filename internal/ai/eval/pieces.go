package eval

import (
	"math/bits"
	"unsafe"

	"darkchess/cdc"
)

// The piece network runs in 16-bit integers. Its sums then come out the same
// in any order, and on any processor.
const (
	sumScale  = 256
	outScale  = 1024
	gainScale = 1 << 15
)

type row [Width]int16

// Sums holds the piece network's sum for the piece on each square.
type Sums [cdc.NumSquares]row

// Change is a move as the piece network sees it.
type Change struct {
	From, To cdc.Square
	// Victim is what To held: [cdc.Empty] for a step, and [cdc.FaceDown] for a flip.
	Victim cdc.Piece
}

// numCodes covers every [cdc.Piece], so that [cdc.Empty] needs no special case.
const numCodes = 16

// link holds two parts of a row's address in pieceNetwork.pairs, in bytes: one
// for when a subject is seen by some other piece, and one for when it sees that piece.
type link struct{ seen, sees uint32 }

type (
	// kindLinks are those of a subject piece, by the other piece.
	kindLinks [numCodes]link
	// wayLinks are those of a subject square, by the other square.
	wayLinks [cdc.NumSquares]link
	// outputs holds each piece's last layer, for one side to move.
	outputs [numCodes]struct{ bias, weights row }
	gains   [numCodes]int16
)

const rowBytes = uint32(unsafe.Sizeof(row{}))

type pieceNetwork struct {
	// pairs begins with a block of zeros: what is seen of an empty square.
	pairs []row
	kinds [numCodes]kindLinks
	ways  [cdc.NumSquares]wayLinks
	// nowhere is the origin of a piece that is turned up. It leads to rows of zeros.
	nowhere wayLinks
	squares [cdc.NumPieces][cdc.NumSquares]row
	outputs [2]outputs
}

func fixedRow(weights *[Width]float32, scale float32) (r row) {
	for i, weight := range weights {
		r[i] = fixed(weight, scale)
	}
	return r
}

// addBlock appends the rows of one kind that sees another, and returns their address.
func (n *pieceNetwork) addBlock(rows *[NumOffsets][Width]float32) uint32 {
	first := len(n.pairs)
	for offset := range rows {
		n.pairs = append(n.pairs, fixedRow(&rows[offset], sumScale))
	}
	n.pairs[first+Offset(0, 0)] = row{} // no piece sees another on its own square
	return uint32(first) * rowBytes
}

func (n *pieceNetwork) connect(observer, other cdc.Piece, block uint32) {
	n.kinds[observer][other].sees, n.kinds[other][observer].seen = block, block
}

func (n *pieceNetwork) load(w *Networks) {
	n.pairs = make([]row, NumOffsets, (1+cdc.NumKinds*(cdc.NumPieces+1))*NumOffsets)
	for kind := range cdc.Kind(cdc.NumKinds) {
		red, black := cdc.NewPiece(cdc.Red, kind), cdc.NewPiece(cdc.Black, kind)
		for other := range cdc.Piece(cdc.NumPieces) {
			block := n.addBlock(&w.Pairs[kind][other])
			n.connect(red, other, block)
			n.connect(black, Relative(cdc.Black, other), block)
		}
		block := n.addBlock(&w.Covers[kind])
		n.connect(red, cdc.FaceDown, block)
		n.connect(black, cdc.FaceDown, block)
	}
	for s := range cdc.Square(cdc.NumSquares) {
		n.nowhere[s].seen = uint32(Offset(s, s)) * rowBytes
		for other := range cdc.Square(cdc.NumSquares) {
			n.ways[s][other] = link{seen: uint32(Offset(other, s)) * rowBytes, sees: uint32(Offset(s, other)) * rowBytes}
		}
	}
	for piece := range cdc.Piece(cdc.NumPieces) {
		for s := range cdc.Square(cdc.NumSquares) {
			n.squares[piece][s] = fixedRow(&w.Squares[piece.Kind()][Place(s)], sumScale)
		}
		for mover := range cdc.NoColor {
			output, waits := &n.outputs[mover][piece], piece.Color()^mover
			output.bias = fixedRow(&w.Turn[waits][piece.Kind()], sumScale)
			output.weights = fixedRow(&w.Out[waits][piece.Kind()], outScale)
		}
	}
}

// Refresh computes the sums of a board from nothing.
func (e *Evaluator) Refresh(sums *Sums, b *Board) {
	n, squares := &e.phaseOf(b).pieces, &b.Squares
	for s, piece := range squares {
		if !piece.FaceUp() {
			continue
		}
		sums[s] = n.squares[piece][s]
		for at, other := range squares {
			if at == s {
				continue
			}
			for i, weight := range &n.pairs[(n.kinds[piece][other].sees+n.ways[s][at].sees)/rowBytes] {
				sums[s][i] += weight
			}
		}
	}
}

// Update computes the sums of a board from those before the change that led to it.
func (e *Evaluator) Update(after, before *Sums, b *Board, change Change) {
	p, squares := e.phaseOf(b), &b.Squares
	n, mover := &p.pieces, squares[change.To]
	others, start := b.Occupied()&^(1<<change.To), &n.squares[mover][change.To]
	moverLinks, victimLinks := &n.kinds[mover], &n.kinds[change.Victim]
	from, to := &n.ways[change.From], &n.ways[change.To]
	if change.Victim == cdc.FaceDown {
		if b.FaceDown == 0 { // the other networks take over
			e.Refresh(after, b)
			return
		}
		from = &n.nowhere
	}
	if p.vector {
		updateAVX2(after, before, squares, others, &n.pairs[0], moverLinks, victimLinks, from, to, start, &after[change.To])
		return
	}
	own := *start
	for ; others != 0; others &= others - 1 {
		s := bits.TrailingZeros32(others)
		link := moverLinks[squares[s]]
		left := &n.pairs[(link.seen+from[s].seen)/rowBytes]
		came := &n.pairs[(link.seen+to[s].seen)/rowBytes]
		taken := &n.pairs[(victimLinks[squares[s]].seen+to[s].seen)/rowBytes]
		sees := &n.pairs[(link.sees+to[s].sees)/rowBytes]
		sum, old := &after[s], &before[s]
		for i := range Width {
			sum[i] = old[i] - left[i] + came[i] - taken[i]
			own[i] += sees[i]
		}
	}
	after[change.To] = own
}

// situation returns the piece network's output, times sumScale*outScale.
func (p *phase) situation(sums *Sums, squares *[cdc.NumSquares]cdc.Piece, occupied uint32, mover cdc.Color, g *gains) int32 {
	last := &p.pieces.outputs[mover]
	if p.vector {
		return situationAVX2(sums, squares, occupied, last, g)
	}
	var total int32
	for ; occupied != 0; occupied &= occupied - 1 {
		s := bits.TrailingZeros32(occupied)
		output, gain := &last[squares[s]], int32(g[squares[s]])
		for i, sum := range &sums[s] {
			weight := (int32(output.weights[i])*gain + gainScale/2) >> 15
			total += int32(max(0, sum+output.bias[i])) * weight
		}
	}
	return total
}
