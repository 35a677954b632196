package cdc

import "fmt"

// The size of the board.
const (
	NumFiles   = 4
	NumRanks   = 8
	NumSquares = NumFiles * NumRanks
)

// Square is 4*rank + file, counted from zero: a1 is 0, d1 is 3 and d8 is 31.
type Square uint8

// NewSquare returns the square at a file and a rank, both counted from zero.
func NewSquare(file, rank int) Square { return Square(rank*NumFiles + file) }

// File returns 0 for file a up to 3 for file d.
func (s Square) File() int { return int(s % NumFiles) }

// Rank returns 0 for rank 1 up to 7 for rank 8.
func (s Square) Rank() int { return int(s / NumFiles) }

// String returns a name such as "b2".
func (s Square) String() string {
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

// ParseSquare is the inverse of [Square.String].
func ParseSquare(name string) (Square, error) {
	if len(name) != 2 || name[0]-'a' >= NumFiles || name[1]-'1' >= NumRanks {
		return 0, fmt.Errorf("%q is not a square: want a1 to d8", name)
	}
	return NewSquare(int(name[0]-'a'), int(name[1]-'1')), nil
}

// Move is a player's choice: a step, a capture, or a flip, whose origin and
// destination are the same. Every move is below [MoveSpace].
type Move uint16

// MoveSpace is the size of a table indexed by [Move].
const MoveSpace = NumSquares * NumSquares

// NewMove returns the move between two squares, or a flip if they are the same.
func NewMove(from, to Square) Move { return Move(from)*NumSquares + Move(to) }

// From returns the move's origin.
func (m Move) From() Square { return Square(m / NumSquares % NumSquares) }

// To returns the move's destination.
func (m Move) To() Square { return Square(m % NumSquares) }

// IsFlip reports whether the move turns a piece over.
func (m Move) IsFlip() bool { return m.From() == m.To() }

// String returns "b2-b3", or "b2-b2" for a flip.
func (m Move) String() string { return m.From().String() + "-" + m.To().String() }

// Ply is a move as it happened. Revealed matters only for a flip.
type Ply struct {
	Move     Move
	Revealed Piece
}

// NewFlip returns the ply that turns a square over and finds a piece there.
func NewFlip(s Square, revealed Piece) Ply { return Ply{NewMove(s, s), revealed} }

// String returns "b2-b3" for a step or a capture, and "b2(n)" for a flip.
func (p Ply) String() string {
	if p.Move.IsFlip() {
		return p.Move.From().String() + "(" + p.Revealed.String() + ")"
	}
	return p.Move.String()
}

// ParsePly is the inverse of [Ply.String].
func ParsePly(text string) (Ply, error) {
	if len(text) == len("b2-b3") {
		from, fromErr := ParseSquare(text[:2])
		to, toErr := ParseSquare(text[3:])
		piece, pieceErr := ParsePiece(text[3:4])
		switch {
		case fromErr != nil:
		case text[2] == '-' && toErr == nil && from != to:
			return Ply{Move: NewMove(from, to)}, nil
		case text[2] == '(' && text[4] == ')' && pieceErr == nil && piece.FaceUp():
			return NewFlip(from, piece), nil
		}
	}
	return Ply{}, fmt.Errorf("%q is not a ply: want a move like b2-b3 or a flip like b2(n)", text)
}
