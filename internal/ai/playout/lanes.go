package playout

import (
	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
)

// Start is a game prepared for playouts. Face-down pieces stay face down: they
// block, serve as screens and count as material.
type Start struct {
	board       board
	repetition  repetition
	quietLeft   uint32
	quietLimit  uint32
	longestRuns uint32
	faceDown    uint32
	hiddenLead  int
}

// NewStart prepares the game's current position, which needs a side to move.
// Playouts continue the game's quiet count and its history of moves.
func NewStart(game *cdc.Game) Start {
	position := game.Position()
	start := Start{
		board:       newBoard(&position),
		repetition:  newRepetition(game),
		quietLeft:   uint32(max(0, game.Rules().QuietLimit()-game.Quiet())),
		quietLimit:  uint32(game.Rules().QuietLimit()),
		longestRuns: longestRuns(game.Rules()),
		faceDown:    position.Bitboard(cdc.FaceDown),
	}
	if turn := position.Turn(); start.faceDown != 0 {
		start.hiddenLead = position.Material(turn) - position.Material(turn.Opponent()) - start.board.lead()
	}
	return start
}

// StartAt prepares a face-up position under the homework's rules, with no history but its count of quiet plies.
func StartAt(pieces *bitboard.Board, turn cdc.Color, quiet int) Start {
	limit := cdc.HW2.QuietLimit()
	return Start{
		board:      boardOf(turn, func(piece cdc.Piece) uint32 { return pieces.Sides[piece.Color()] & pieces.Kinds[piece.Kind()] }),
		repetition: noMoves, longestRuns: longestRuns(cdc.HW2),
		quietLeft: uint32(max(0, limit-max(0, quiet))), quietLimit: uint32(limit),
	}
}

type vector [Lanes]uint32

// lanes is the state of eight games. The AVX2 kernel addresses its fields by
// their order, which gen/state.go repeats.
type lanes struct {
	own, enemy  vector
	rank        [3]vector
	history     [4]vector
	runs        vector
	quietLeft   vector // plies until the quiet limit
	live        vector // all ones where a game is in play
	faceDown    vector
	quietLimit  vector
	longestRuns vector
}

// prepare sets what all playouts from start share.
func (l *lanes) prepare(start *Start) {
	for lane := range Lanes {
		l.faceDown[lane], l.quietLimit[lane], l.longestRuns[lane] = start.faceDown, start.quietLimit, start.longestRuns
	}
}

func (l *lanes) load(lane int, start *Start) {
	lane %= Lanes
	l.own[lane], l.enemy[lane] = start.board.own, start.board.enemy
	for i, plane := range start.board.rank {
		l.rank[i][lane] = plane
	}
	for i, codes := range start.repetition.history {
		l.history[i][lane] = codes
	}
	l.runs[lane], l.quietLeft[lane], l.live[lane] = start.repetition.runs, start.quietLeft, ^uint32(0)
}

// unload takes a finished game out, undoing the kernel's last swap of sides.
func (l *lanes) unload(lane int) board {
	lane %= Lanes
	l.live[lane] = 0
	return board{own: l.enemy[lane], enemy: l.own[lane], rank: [3]uint32{l.rank[0][lane], l.rank[1][lane], l.rank[2][lane]}}
}
