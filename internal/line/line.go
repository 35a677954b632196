// Package line is a face-up game as the inner loops of a search need it: quick
// to play and take back, with its hash, its repetitions and its evaluation.
// It checks nothing. Package cdc is the authority on the rules.
package line

import (
	"darkchess/cdc"
	"darkchess/internal/endgame"
	"darkchess/internal/eval"
	"darkchess/internal/material"
	"darkchess/internal/prng"
)

// Line is a root position, the quiet plies before it, and the moves tried from it.
type Line struct {
	evaluator *eval.Evaluator
	tables    *endgame.Tables

	frames []frame
	now    *frame
	// root and last index frames.
	root, last int
}

type frame struct {
	state
	// sums are computed only when an evaluation needs them.
	sums    eval.Sums
	hasSums bool
	change  eval.Change // the move that led here
}

type state struct {
	eval.Board
	kinds [cdc.NumKinds + 1]uint32 // a power of two, to spare bounds checks
	hash  uint64
}

// New returns a line that [Line.Begin] must be called on. tables may be nil.
func New(evaluator *eval.Evaluator, tables *endgame.Tables) *Line {
	return &Line{evaluator: evaluator, tables: tables, frames: make([]frame, 128)}
}

// Begin makes a game's current position, which must be face up, the root.
func (l *Line) Begin(game *cdc.Game) {
	// Earlier positions cannot come again, or lie past the quiet limit.
	l.root = min(game.Quiet(), game.Rules().QuietLimit())
	for i := range l.root + 1 {
		l.frames[i].state = newState(game.PositionAt(game.Len()-l.root+i), i)
	}
	l.last, l.now = l.root, &l.frames[l.root]
	l.evaluator.Refresh(&l.now.sums, &l.now.Squares)
	l.now.hasSums = true
}

func newState(position cdc.Position, quiet int) state {
	s := state{Board: eval.Board{Squares: position.Setup().Squares, Turn: position.Turn(), Quiet: uint8(quiet)}}
	s.Living = material.Of(&s.Squares)
	for square, piece := range s.Squares {
		if piece.FaceUp() {
			s.toggle(piece, cdc.Square(square))
		}
	}
	if s.Turn == cdc.Black {
		s.hash ^= turnKey
	}
	return s
}

// Board returns the current position. It lasts until the next Play or Undo.
func (l *Line) Board() *eval.Board { return &l.now.Board }

// Hash identifies the current position and its side to move.
func (l *Line) Hash() uint64 { return l.now.hash }

// LastTarget returns where the last move since the root went.
func (l *Line) LastTarget() cdc.Square { return l.now.change.To }

// Play plays a legal move.
func (l *Line) Play(move cdc.Move) {
	from, to := move.From(), move.To()
	f := l.push()
	mover, victim := f.Squares[from], f.Squares[to]
	f.change = eval.Change{From: from, To: to, Victim: victim}
	if victim != cdc.Empty {
		f.toggle(victim, to)
		f.Living, f.Quiet = f.Living.Without(victim), 0
	} else if f.Quiet < maxQuiet {
		f.Quiet++
	}
	f.toggle(mover, from)
	f.toggle(mover, to)
	f.Squares[from], f.Squares[to] = cdc.Empty, mover
}

// maxQuiet keeps the count in its byte when a referee plays on past the limit.
const maxQuiet = 100

func (l *Line) push() *frame {
	if l.last++; l.last == len(l.frames) {
		l.frames = append(l.frames, make([]frame, len(l.frames))...)
	}
	f := &l.frames[l.last]
	f.state, f.hasSums = l.now.state, false
	f.Turn ^= 1
	f.hash ^= turnKey
	l.now = f
	return f
}

// Undo takes the last move back.
func (l *Line) Undo() {
	l.last--
	l.now = &l.frames[l.last]
}

// Repeats reports whether a search should take the position for a draw by
// repetition: it is a third occurrence, or the second since the root, which
// whoever gains by it can bring about again.
func (l *Line) Repeats() bool {
	before := 0
	for i := l.last - 4; i >= l.last-int(l.now.Quiet); i -= 2 {
		if l.frames[i].hash == l.now.hash {
			if before++; i >= l.root || before == 2 {
				return true
			}
		}
	}
	return false
}

func (s *state) toggle(piece cdc.Piece, square cdc.Square) {
	piece, square = piece%numCodes, square%cdc.NumSquares
	s.Sides[colors[piece]&1] ^= 1 << square
	s.kinds[kinds[piece]&7] ^= 1 << square
	s.hash ^= pieceKeys[piece][square]
}

// numCodes covers every [cdc.Piece].
const numCodes = 16

var (
	colors    [numCodes]cdc.Color
	kinds     [numCodes]cdc.Kind
	pieceKeys [numCodes][cdc.NumSquares]uint64
	turnKey   = prng.Derive(numCodes, 0)
)

func init() {
	for piece := range cdc.Piece(cdc.NumPieces) {
		colors[piece], kinds[piece] = piece.Color(), piece.Kind()
		for square := range pieceKeys[piece] {
			pieceKeys[piece][square] = prng.Derive(uint64(piece), uint64(square))
		}
	}
}
