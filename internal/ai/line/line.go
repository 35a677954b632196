// Package line is a game as the inner loops of a search need it: quick
// to play and take back, with its hash, its repetitions and its evaluation.
// It checks nothing. Package cdc is the authority on the rules.
package line

import (
	"math/bits"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
)

// Line is a root position, the quiet plies before it, and the moves tried from it.
type Line struct {
	evaluator *eval.Evaluator
	tables    *endgame.Tables

	frames []frame
	now    *frame
	// root and last index frames.
	root, last int
	// quietStart is the board's quiet count after a capture or a flip.
	quietStart int16
	// opening is set if the root is the flip that decides the colours.
	opening   bool
	drawFirst bool
}

type frame struct {
	state
	// sums are computed only when an evaluation needs them.
	sums    eval.Sums
	hasSums bool
	change  eval.Change // the move that led here
	passed  bool
}

type state struct {
	eval.Board
	kinds [cdc.NumKinds + 1]uint32 // a power of two, to spare bounds checks
	hash  uint64
}

// maxRoot is the longest quiet limit.
const maxRoot = 255

// New returns a line that [Line.Begin] must be called on. tables may be nil.
func New(evaluator *eval.Evaluator, tables *endgame.Tables) *Line {
	return &Line{evaluator: evaluator, tables: tables, frames: make([]frame, maxRoot+1)}
}

// Begin makes a game's current position the root.
func (l *Line) Begin(game *cdc.Game) {
	// Earlier positions cannot come again. A referee that plays on past the limit has a longer one.
	l.root, l.drawFirst = min(game.Quiet(), maxRoot), game.Rules().DrawComesFirst()
	limit := game.Rules().QuietLimit()
	for limit <= l.root {
		limit *= 2
	}
	l.quietStart, l.opening = int16(eval.QuietLimit-limit), game.Position().Turn() == cdc.NoColor
	for i := range l.root {
		l.frames[i].hash = newState(game.PositionAt(game.Len() - l.root + i)).hash
	}
	l.last, l.now = l.root, &l.frames[l.root]
	l.now.state = newState(game.Position().WithTurn(Mover(game.Position())))
	l.now.Quiet = l.quietStart + int16(l.root)
	l.evaluator.Refresh(&l.now.sums, &l.now.Board)
	l.now.hasSums = true
}

func newState(position cdc.Position) state {
	s := state{Board: eval.NewBoard(position)}
	s.Sides, s.hash = [2]uint32{}, hiddenKey(s.Hidden)
	for square, piece := range s.Squares {
		if piece.FaceUp() {
			s.toggle(piece, cdc.Square(square))
		} else if piece == cdc.FaceDown {
			s.hash ^= pieceKeys[piece][square]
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

// Play plays a legal step or capture.
func (l *Line) Play(move cdc.Move) {
	from, to := move.From(), move.To()
	f := l.push()
	mover, victim := f.Squares[from], f.Squares[to]
	f.change = eval.Change{From: from, To: to, Victim: victim}
	if victim != cdc.Empty {
		f.toggle(victim, to)
		f.Living, f.Quiet = f.Living.Without(victim), l.quietStart
	} else {
		f.Quiet++
	}
	f.toggle(mover, from)
	f.toggle(mover, to)
	f.Squares[from], f.Squares[to] = cdc.Empty, mover
}

// Revealable is [Revealable] for the current position.
func (l *Line) Revealable() material.Set {
	if l.opening && l.last == l.root {
		return l.now.Hidden.Side(l.now.Turn)
	}
	return l.now.Hidden
}

// Flip turns a face-down square over, and finds a piece there.
func (l *Line) Flip(square cdc.Square, piece cdc.Piece) {
	f := l.push()
	f.change = eval.Change{From: square, To: square, Victim: cdc.FaceDown}
	hidden := f.Hidden.Without(piece)
	f.hash ^= pieceKeys[cdc.FaceDown][square] ^ hiddenKey(f.Hidden) ^ hiddenKey(hidden)
	f.toggle(piece, square)
	f.Squares[square], f.Hidden, f.Quiet = piece, hidden, l.quietStart
	f.FaceDown &^= 1 << square
}

// Pass stands for a flip that changes nothing but the turn and the quiet count.
func (l *Line) Pass() {
	f := l.push()
	f.passed, f.Quiet = true, l.quietStart
}

func (l *Line) push() *frame {
	if l.last++; l.last == len(l.frames) {
		l.frames = append(l.frames, make([]frame, len(l.frames))...)
	}
	f := &l.frames[l.last]
	f.state, f.hasSums, f.passed = l.now.state, false, false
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
	for i := l.last - 4; i >= l.lastIrreversible(); i -= 2 {
		if l.frames[i].hash == l.now.hash {
			if before++; i >= l.root || before == 2 {
				return true
			}
		}
	}
	return false
}

// Stalled reports whether the quiet limit has been reached.
func (l *Line) Stalled() bool { return l.now.Quiet >= eval.QuietLimit }

// Lost reports whether the side to move has lost.
func (l *Line) Lost() bool { return !l.CanMove() && (!l.drawFirst || !l.Stalled()) }

// PastHash identifies the earlier positions that could still come again.
func (l *Line) PastHash() (hash uint64) {
	for i := l.lastIrreversible(); i < l.last; i++ {
		hash = prng.Derive(hash, l.frames[i].hash)
	}
	return hash
}

// lastIrreversible indexes the frame after the last capture or flip.
func (l *Line) lastIrreversible() int { return l.last - int(l.now.Quiet-l.quietStart) }

// hiddenKey is needed because the squares do not tell which pieces were taken.
func hiddenKey(hidden material.Set) uint64 {
	return bits.RotateLeft64(uint64(hidden)*0x9e3779b97f4a7c15, 32)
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
	for piece := range cdc.Piece(numCodes) {
		colors[piece], kinds[piece] = piece.Color(), piece.Kind()
		for square := range pieceKeys[piece] {
			pieceKeys[piece][square] = prng.Derive(uint64(piece), uint64(square))
		}
	}
}
