// Command mcts plays every side game with package mcts and random playouts.
package main

import (
	"os"

	"darkchess/games/catalog"
	"darkchess/games/mctsengine"
)

func main() { mctsengine.Main(catalog.SearchEngine, os.Args[1:]) }
