//go:build ignore

// This program learns weights from nothing, and writes them to the file that its argument names.
package main

import (
	"log"
	"os"

	"darkchess/games/gomoku/internal/learn"
	"darkchess/internal/base/prng"
)

var rounds = []struct{ games, nodes, batches int }{
	{300, 200, 150}, {300, 100, 200}, {500, 150, 300}, {1000, 200, 1000}, {1500, 300, 1500},
	{2000, 400, 2000}, {2500, 600, 3000}, {2500, 900, 5000},
}

func main() {
	l := learn.New(prng.Seeded(1))
	for i, r := range rounds {
		log.Printf("round %d: losses on its games %+v", i, l.Add(learn.Play(l.Weights(), r.games, r.nodes, prng.Seeded(100+uint64(i)))))
		l.Fit(r.batches)
	}
	data, err := l.Weights().Bytes()
	if err == nil {
		err = os.WriteFile(os.Args[1], data, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
