//go:build ignore

// This program learns weights from nothing, and writes them to the file that its argument names.
package main

import (
	"encoding/binary"
	"log"
	"os"

	"darkchess/games/gomoku/internal/learn"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/prng"
)

var rounds = []struct{ games, nodes, batches int }{
	{300, 200, 150}, {300, 100, 200}, {500, 150, 300}, {1000, 200, 1000}, {1500, 300, 1500},
	{2000, 400, 2000}, {2500, 600, 3000}, {2500, 900, 5000},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name one file for the weights")
	}
	l := learn.New(prng.Seeded(1))
	// These weights have no mark but their size.
	if err := output.Check(nil, output.File{Path: os.Args[1], Loss: func() string {
		if info, err := os.Stat(os.Args[1]); err == nil && info.Size() == int64(binary.Size(l.Weights())) {
			return ""
		}
		return "holds something other than Gomoku's weights"
	}}); err != nil {
		log.Fatal(err)
	}
	for i, r := range rounds {
		log.Printf("round %d: losses on its games %+v", i, l.Add(learn.Play(l.Weights(), r.games, r.nodes, prng.Seeded(100+uint64(i)))))
		l.Fit(r.batches)
	}
	data, err := l.Weights().Bytes()
	if err == nil {
		err = atomicfile.Write(os.Args[1], data)
	}
	if err != nil {
		log.Fatal(err)
	}
}
