package cdc_test

import (
	"fmt"
	"log"

	"darkchess/cdc"
)

// A guard takes the last black piece, and scores the win and a bonus for the lead.
func ExampleGame() {
	start, err := cdc.ParsePosition("-------------Gm-------------P--- r")
	if err != nil {
		log.Fatal(err)
	}
	game := cdc.NewGame(start, cdc.HW2)
	for _, text := range []string{"a1-a3", "b5-c5"} {
		ply, err := cdc.ParsePly(text)
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Play(ply); err != nil {
			fmt.Println("refused:", ply)
		}
	}
	fmt.Printf("%v: %v wins %.3f points\n", game.Ending(), game.Winner(), game.Score(cdc.Red))
	// Output:
	// refused: a1-a3
	// no-move: red wins 1.042 points
}

// A cannon steps like any piece, but captures only by jumping over one.
func ExamplePosition_AppendMoves() {
	position, err := cdc.ParsePosition("k---------------p-----------C--- r")
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range position.AppendMoves(nil) {
		fmt.Println(move, position.At(move.To()))
	}
	// Unordered output:
	// a1-a2 -
	// a1-b1 -
	// a1-a8 k
}

// The first flip gives its player the colour that it shows.
func ExampleInitial() {
	knight := cdc.NewPiece(cdc.Black, cdc.Knight)
	position := cdc.Initial().After(cdc.NewFlip(cdc.NewSquare(1, 1), knight))
	fmt.Println(position.Turn(), "to move; black knights still face down:", position.Hidden(knight))
	// Output: red to move; black knights still face down: 1
}
