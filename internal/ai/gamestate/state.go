// Package gamestate is a game as the inner loops of a search need it: quick
// to play and take back, with its hash, its repetitions and its evaluation.
// It checks nothing. Package cdc is the authority on the rules.
package gamestate

import (
	"math/bits"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
)

// State is a root position, the quiet plies before it, and the moves tried from it.
type State struct {
	evaluator *eval.Evaluator
	tables    *endgame.Tables

	frames []frame
	now    *frame
	// root and last index frames.
	root, last int
	// quietStart is the board's quiet count after a capture or a flip.
	quietStart int16
	// repetitions is the occurrence of a position that draws.
	repetitions int

	_ [64]byte // keeps the states of two threads off one cache line
	// opening is set if the root is the flip that decides the colours.
	opening   bool
	drawFirst bool
	// flipRestarts is [cdc.Rules.FlipRestartsCount].
	flipRestarts bool
}

type frame struct {
	// sums are computed only when an evaluation needs them, and belong to the position whose
	// hash is summed. A tree search walks the same path again and again, and finds them there.
	sums   eval.Sums
	summed uint64
	position
	change eval.Change // the move that led here
	passed bool
	_      [16]byte // keeps every frame's sums on whole cache lines
}

type position struct {
	eval.Board
	hash uint64
}

// New returns a state that [State.Begin] must be called on. tables may be nil.
func New(evaluator *eval.Evaluator, tables *endgame.Tables) *State {
	return &State{evaluator: evaluator, tables: tables, frames: make([]frame, cdc.MaxQuietLimit+1)}
}

// Begin makes a game's current position the root.
func (g *State) Begin(game *cdc.Game) { g.BeginAgainst(game, cdc.NoColor) }

// BeginAgainst is [State.Begin] for a face-up game in which one side is weak: see [eval.Board.MarkWeak].
func (g *State) BeginAgainst(game *cdc.Game, weak cdc.Color) {
	// Earlier positions cannot come again. A referee that plays on past the limit has a longer one.
	g.root, g.drawFirst = min(game.Quiet(), cdc.MaxQuietLimit), game.Rules().DrawComesFirst()
	g.repetitions, g.flipRestarts = game.Rules().Repetitions(), game.Rules().FlipRestartsCount()
	limit := game.Rules().QuietLimit()
	for limit <= g.root {
		limit *= 2
	}
	g.quietStart, g.opening = int16(eval.QuietLimit-limit), game.Position().Turn() == cdc.NoColor
	for i := range g.root {
		g.frames[i].hash = newPosition(game.PositionAt(game.Len()-g.root+i), weak).hash
	}
	g.last, g.now = g.root, &g.frames[g.root]
	g.now.position = newPosition(game.Position().WithTurn(Mover(game.Position())), weak)
	g.now.Quiet = g.quietStart + int16(g.root)
	g.evaluator.Refresh(&g.now.sums, &g.now.Board)
	g.now.summed = g.now.hash
}

func newPosition(from cdc.Position, weak cdc.Color) position {
	s := position{Board: eval.NewBoard(from)}
	if weak != cdc.NoColor {
		s.MarkWeak(weak)
	}
	s.hash = hiddenKey(s.Hidden)
	for square, piece := range s.Squares {
		if piece != cdc.Empty {
			s.hash ^= pieceKeys[piece][square]
		}
	}
	if s.Turn == cdc.Black {
		s.hash ^= turnKey
	}
	return s
}

// Board returns the current position. It lasts until the next Play or Undo.
func (g *State) Board() *eval.Board { return &g.now.Board }

// Hash identifies the current position and its side to move.
func (g *State) Hash() uint64 { return g.now.hash }

// LastTarget returns where the last move since the root went.
func (g *State) LastTarget() cdc.Square { return g.now.change.To }

// Play plays a legal step or capture.
func (g *State) Play(move cdc.Move) {
	from, to, before := move.From()%cdc.NumSquares, move.To()%cdc.NumSquares, g.now
	mover, victim := before.Squares[from]%numCodes, before.Squares[to]%numCodes
	hash, quiet := before.hash^turnKey^pieceKeys[mover][from]^pieceKeys[mover][to], before.Quiet+1
	if victim != cdc.Empty {
		hash, quiet = hash^pieceKeys[victim][to], g.quietStart
	}
	f := g.push(hash, quiet)
	f.change = eval.Change{From: from, To: to, Victim: victim}
	if victim != cdc.Empty {
		f.toggle(victim, 1<<to)
		f.Living = before.Living.Without(victim)
	}
	f.toggle(mover, 1<<from|1<<to)
	f.Squares[from], f.Squares[to] = cdc.Empty, mover
}

// Revealable is [Revealable] for the current position.
func (g *State) Revealable() material.Set {
	if g.opening && g.last == g.root {
		return g.now.Hidden.Side(g.now.Turn)
	}
	return g.now.Hidden
}

// Flip turns a face-down square over, and finds a piece there.
func (g *State) Flip(square cdc.Square, piece cdc.Piece) {
	hidden := g.now.Hidden.Without(piece)
	hash := g.now.hash ^ turnKey ^ pieceKeys[cdc.FaceDown][square] ^ pieceKeys[piece][square] ^ hiddenKey(g.now.Hidden) ^ hiddenKey(hidden)
	f := g.push(hash, g.quietAfterFlip())
	f.change = eval.Change{From: square, To: square, Victim: cdc.FaceDown}
	f.toggle(piece, 1<<square)
	f.Squares[square], f.Hidden = piece, hidden
	f.FaceDown &^= 1 << square
}

// Pass stands for a flip that changes nothing but the turn and the quiet count.
func (g *State) Pass() { g.push(g.now.hash^turnKey, g.quietAfterFlip()).passed = true }

func (g *State) quietAfterFlip() int16 {
	if g.flipRestarts {
		return g.quietStart
	}
	return g.now.Quiet
}

func (g *State) push(hash uint64, quiet int16) *frame {
	if g.last++; g.last == len(g.frames) {
		g.frames = append(g.frames, make([]frame, len(g.frames))...)
	}
	f := &g.frames[g.last]
	f.Board, f.hash, f.passed = g.now.Board, hash, false
	f.Turn, f.Quiet = g.now.Turn^1, quiet
	g.now = f
	return f
}

// Undo takes the last move back.
func (g *State) Undo() {
	g.last--
	g.now = &g.frames[g.last]
}

// Repeats reports whether a search should take the position for a draw by
// repetition: it has come as often as the rules allow, or twice since the root, which
// whoever gains by it can bring about again.
func (g *State) Repeats() bool {
	occurrences := 1
	for i := g.last - 4; i >= g.lastIrreversible(); i -= 2 {
		if g.frames[i].hash == g.now.hash && (g.flipRestarts || !g.passedSince(i)) {
			if occurrences++; i >= g.root || occurrences == g.repetitions {
				return true
			}
		}
	}
	return false
}

// passedSince reports whether a pass has followed a frame, whose position then only seems to have come again.
func (g *State) passedSince(index int) bool {
	for i := max(index, g.root) + 1; i <= g.last; i++ {
		if g.frames[i].passed {
			return true
		}
	}
	return false
}

// AtQuietLimit reports whether the quiet limit has been reached.
func (g *State) AtQuietLimit() bool { return g.now.Quiet >= eval.QuietLimit }

// Lost reports whether the side to move has lost.
func (g *State) Lost() bool { return !g.CanMove() && (!g.drawFirst || !g.AtQuietLimit()) }

// PastHash identifies the earlier positions that could still come again.
func (g *State) PastHash() (hash uint64) {
	for i := g.lastIrreversible(); i < g.last; i++ {
		hash = prng.Derive(hash, g.frames[i].hash)
	}
	return hash
}

// lastIrreversible indexes a frame no later than the one after the last capture or flip.
func (g *State) lastIrreversible() int { return g.last - int(g.now.Quiet-g.quietStart) }

// hiddenKey is needed because the squares do not tell which pieces were taken.
func hiddenKey(hidden material.Set) uint64 {
	return bits.RotateLeft64(uint64(hidden)*0x9e3779b97f4a7c15, 32)
}

func (s *position) toggle(piece cdc.Piece, squares uint32) {
	s.Sides[colors[piece%numCodes]&1] ^= squares
	s.Kinds[kinds[piece%numCodes]&7] ^= squares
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
