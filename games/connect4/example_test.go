package connect4_test

import (
	"fmt"
	"log"

	"darkchess/games/connect4"
)

// Red has three in a row, open at both ends, so black is lost.
func ExampleSolver() {
	state, err := connect4.Game().Parse("33445")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(connect4.NewSolver().Outcome(state))
	// Output: -1
}
