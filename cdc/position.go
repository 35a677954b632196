package cdc

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"darkchess/internal/chess/bitboard"
)

// Position is a board with its side to move. It is a value: no method changes
// it, and two equal positions compare equal with ==. The zero value is no
// position: use [Initial], [NewPosition] or [ParsePosition].
type Position struct {
	board   bitboard.Board
	squares [NumSquares]Piece
	hidden  [NumPieces]uint8
	turn    Color
}

// Setup describes a position for [NewPosition].
type Setup struct {
	// Squares must all be set, since the zero [Piece] is a red king and not [Empty].
	Squares [NumSquares]Piece
	// Hidden counts the face-down pieces. It may be left zero when the board
	// holds all 32 pieces, since the face-up ones then give it away.
	Hidden [NumPieces]int
	Turn   Color
}

// Initial returns the start of the whole game: 32 face-down pieces.
func Initial() Position {
	p := Position{turn: NoColor}
	for s := range Square(NumSquares) {
		p.put(s, FaceDown)
	}
	for piece := range Piece(NumPieces) {
		p.hidden[piece] = uint8(piece.Kind().Count())
	}
	return p
}

// NewPosition checks a setup against the piece set and returns its position.
func NewPosition(setup Setup) (Position, error) {
	p := Position{turn: setup.Turn}
	for s, piece := range setup.Squares {
		if piece > FaceDown {
			return Position{}, fmt.Errorf("%v holds %d, which is no piece", Square(s), uint8(piece))
		}
		p.put(Square(s), piece)
	}
	if p.turn > NoColor || p.turn == NoColor && p.board.Sides != [2]uint32{} {
		return Position{}, errors.New("no side to move")
	}
	if err := p.setHidden(setup.Hidden); err != nil {
		return Position{}, err
	}
	return p, nil
}

func (p *Position) setHidden(hidden [NumPieces]int) error {
	infer := hidden == [NumPieces]int{} && p.board.Occupied() == ^uint32(0)
	total := 0
	for piece := range Piece(NumPieces) {
		shown, limit := bits.OnesCount32(p.Bitboard(piece)), piece.Kind().Count()
		count := hidden[piece]
		if infer {
			count = max(0, limit-shown)
		}
		if count < 0 {
			return fmt.Errorf("a negative count of face-down %ss", piece.describe())
		}
		if count > limit-shown {
			return fmt.Errorf("%d %ss (%v), but a side has only %d", shown+count, piece.describe(), piece, limit)
		}
		p.hidden[piece] = uint8(count)
		total += count
	}
	if covered := bits.OnesCount32(p.board.FaceDown); total != covered {
		return fmt.Errorf("%d squares are face down, but the counts of face-down pieces add up to %d", covered, total)
	}
	return nil
}

// ParsePosition reads 32 square letters in the order a8 b8 c8 d8 a7 ... d1, a
// space, and "r", "b" or "?" for the side to move. It has no place for counts,
// so a board with face-down pieces must be full. An empty square is "-" or ".".
func ParsePosition(text string) (Position, error) {
	letters, turn, _ := strings.Cut(strings.ReplaceAll(text, ".", Empty.String()), " ")
	if len(letters) != NumSquares {
		return Position{}, fmt.Errorf("%q has %d squares, want %d", letters, len(letters), NumSquares)
	}
	side := strings.Index(turnLetters, turn)
	if len(turn) != 1 || side < 0 {
		return Position{}, fmt.Errorf("%q is no side to move: want r, b or ?", turn)
	}
	setup := Setup{Turn: Color(side)}
	for i := range NumSquares {
		piece, err := ParsePiece(letters[i : i+1])
		if err != nil {
			return Position{}, err
		}
		setup.Squares[diagramSquare(i)] = piece
	}
	return NewPosition(setup)
}

const turnLetters = "rb?"

func diagramSquare(index int) Square {
	return NewSquare(index%NumFiles, NumRanks-1-index/NumFiles)
}

// String returns the form that [ParsePosition] reads. That form has no counts, so for a
// board with both empty and face-down squares only [Position.Setup] keeps everything.
func (p Position) String() string {
	text := make([]byte, 0, NumSquares+2)
	for i := range NumSquares {
		text = append(text, pieceLetters[p.squares[diagramSquare(i)]])
	}
	return string(append(text, ' ', turnLetters[p.turn]))
}

// Setup returns the description from which [NewPosition] makes p.
func (p Position) Setup() Setup {
	setup := Setup{Squares: p.squares, Turn: p.turn}
	for piece, count := range p.hidden {
		setup.Hidden[piece] = int(count)
	}
	return setup
}

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// WithTurn returns the same board with [Red] or [Black] to move.
func (p Position) WithTurn(c Color) Position {
	p.turn = c
	return p
}

// At returns what a square holds.
func (p Position) At(s Square) Piece { return p.squares[s] }

// Hidden returns how many of a piece are still face down.
func (p Position) Hidden(piece Piece) int { return int(p.hidden[piece]) }

// Bitboard returns the squares that hold a piece, which may be [Empty] or
// [FaceDown]. Bit s stands for square s.
func (p Position) Bitboard(piece Piece) uint32 {
	switch piece {
	case Empty:
		return ^p.board.Occupied()
	case FaceDown:
		return p.board.FaceDown
	}
	return p.board.Sides[piece.Color()] & p.board.Kinds[piece.Kind()]
}

// Material returns the value of a side's living pieces, face up or face down.
// [NoColor] has none.
func (p Position) Material(c Color) int {
	if c == NoColor {
		return 0
	}
	total := 0
	for kind := range Kind(NumKinds) {
		living := bits.OnesCount32(p.board.Sides[c]&p.board.Kinds[kind]) + int(p.hidden[NewPiece(c, kind)])
		total += living * kind.Value()
	}
	return total
}

// After returns the position after a ply, which must be legal: see
// [Position.Check].
func (p Position) After(ply Ply) Position {
	from, to := ply.Move.From(), ply.Move.To()
	piece := p.lift(from)
	if ply.Move.IsFlip() {
		piece = ply.Revealed
		p.hidden[piece]--
		if p.turn == NoColor {
			p.turn = piece.Color()
		}
	}
	p.lift(to)
	p.put(to, piece)
	p.turn = p.turn.Opponent()
	return p
}

func (p *Position) put(s Square, piece Piece) {
	p.squares[s] = piece
	p.toggle(s, piece)
}

func (p *Position) lift(s Square) Piece {
	piece := p.squares[s]
	p.squares[s] = Empty
	p.toggle(s, piece)
	return piece
}

func (p *Position) toggle(s Square, piece Piece) {
	switch bit := uint32(1) << s; {
	case piece.FaceUp():
		p.board.Sides[piece.Color()] ^= bit
		p.board.Kinds[piece.Kind()] ^= bit
	case piece == FaceDown:
		p.board.FaceDown ^= bit
	}
}
