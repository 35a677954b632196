// Command einstein runs experiments on EinStein würfelt nicht!, a race with a die. README.md is its tutorial.
package main

import (
	"time"

	"darkchess/games"
	"darkchess/harness"
)

var game = &games.Game{
	Name: "einstein", Colors: [2]string{"red", "blue"}, MoveSpace: moveSpace,
	Parse: parse, Opening: randomSetup,
	TypicalPlies: 20, TypicalPlayout: 3 * time.Microsecond,
}

func main() {
	harness.Program{
		Games:  []*games.Game{game},
		Params: []harness.Param{harness.Float(&greed, "greed", 0, 1, "the share of a playout's moves that are the most promising, and not random")},
	}.Main()
}
