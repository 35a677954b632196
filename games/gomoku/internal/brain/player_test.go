package brain

import (
	"testing"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/protocol"
)

func TestEveryMoveIsLegalUntilAFiveOrAFullBoard(t *testing.T) {
	player := NewPlayer(nil)
	for _, size := range []int{5, 6, 9, rules.MaxSize} {
		for _, exact := range []bool{false, true} {
			board := shape.NewBoard(size, exact, rules.At(size/2, size/2))
			for side, won := rules.Black, false; !won && board.Empty().Any(); side = side.Other() {
				move := rules.Square(player.choose(board, side, protocol.Budget{Playouts: 20}).Move)
				if won = board.Fives(side).Has(move); !board.Empty().Has(move) || !won && board.Fives(side).Any() {
					t.Fatalf("size %d, exactly five %v: %v after %v", size, exact, move, board.Stones())
				}
				board.Place(side, move)
			}
		}
	}
}
