package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
)

// In the tree, the piece that a flip shows is a move with a code above the real ones.
func outcomeOf(piece cdc.Piece) cdc.Move { return cdc.MoveSpace + cdc.Move(piece) }

const moveSpace = cdc.MoveSpace + cdc.NumPieces

func pieceOf(outcome cdc.Move) cdc.Piece { return cdc.Piece(outcome - cdc.MoveSpace) }

// MoveText names a move of the tree, or the piece that a flip shows.
func MoveText(move cdc.Move) string {
	if move >= cdc.MoveSpace {
		return pieceOf(move).String()
	}
	return move.String()
}

func (t *treeGame) AwaitsChance() bool { return t.flipping }

func (t *treeGame) Probability(outcome cdc.Move) float64 {
	return chanceOf(outcome, gamestate.Revealable(t.game.Position()))
}

func chanceOf(outcome cdc.Move, pool material.Set) float64 {
	return float64(pool.Count(pieceOf(outcome))) / float64(pool.Len())
}

func appendOutcomes(moves []cdc.Move, pool material.Set) []cdc.Move {
	for piece := range cdc.Piece(cdc.NumPieces) {
		if pool.Count(piece) > 0 {
			moves = append(moves, outcomeOf(piece))
		}
	}
	return moves
}

func drawPiece(pool material.Set, random *prng.Stream) cdc.Piece {
	return pool.Nth(random.IntN(pool.Len()))
}

// playThroughFlips is a playout from a position with face-down pieces. The fast
// playouts cannot flip, so they take over when the last piece is up.
func (t *treeGame) playThroughFlips(result *playout.Result) {
	game, mover, length := t.game, t.mover(), t.game.Len()
	play := func(move cdc.Move) {
		ply := cdc.Ply{Move: move}
		if move.IsFlip() {
			ply.Revealed = drawPiece(gamestate.Revealable(game.Position()), t.random)
		}
		mustPlay(game, ply)
	}
	if t.flipping {
		play(cdc.NewMove(t.flipSquare, t.flipSquare))
	}
	var buffer [cdc.MaxMoves]cdc.Move
	result.Moves = result.Moves[:0]
	for game.Position().Bitboard(cdc.FaceDown) != 0 && game.Ending() == cdc.Unfinished {
		squares := game.Position().Setup().Squares
		move := playout.RandomMove(game.Position().AppendMoves(buffer[:0]), &squares, t.random, playout.Heads)
		if play(move); len(result.Moves) < cap(result.Moves) {
			result.Moves = append(result.Moves, move)
		}
	}
	rest, position := [1]playout.Result{}, game.Position()
	if game.Ending() == cdc.Unfinished {
		start := playout.NewStart(game)
		t.runner.Run(&start, rest[:])
	} else {
		rest[0].Outcome, rest[0].Lead = outcomeForMover(game), position.Material(position.Turn())-position.Material(position.Turn().Opponent())
	}
	if result.Outcome, result.Lead = rest[0].Outcome, rest[0].Lead; position.Turn() != mover {
		result.Outcome, result.Lead = -result.Outcome, -result.Lead
	}
	for game.Len() > length {
		game.Undo()
	}
}
