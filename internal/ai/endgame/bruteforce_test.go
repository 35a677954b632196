package endgame

import (
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// bruteForce solves endings by the rules of package cdc alone: no classes, no
// mirrors, no sets. It asks "can the mover force a win with this many quiet
// plies left?" of every position, for more and more plies.
type bruteForce map[material.Set]map[cdc.Position]Verdict

func placements(t testing.TB, living material.Set) []cdc.Position {
	t.Helper()
	var (
		all   []cdc.Position
		setup cdc.Setup
		place func(pieces []cdc.Piece, first int)
	)
	for s := range setup.Squares {
		setup.Squares[s] = cdc.Empty
	}
	place = func(pieces []cdc.Piece, first int) {
		if len(pieces) == 0 {
			position, err := cdc.NewPosition(setup)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, position, position.WithTurn(cdc.Black))
			return
		}
		for s := first; s < cdc.NumSquares; s++ {
			if setup.Squares[s] != cdc.Empty {
				continue
			}
			setup.Squares[s] = pieces[0]
			if len(pieces) > 1 && pieces[1] == pieces[0] {
				place(pieces[1:], s)
			} else {
				place(pieces[1:], 0)
			}
			setup.Squares[s] = cdc.Empty
		}
	}
	place(living.Pieces(), 0)
	return all
}

type bruteNode struct {
	steps    []int32
	captures []Verdict // the opponent's, after each
	verdict  Verdict
}

func (b bruteForce) solve(t testing.TB, living material.Set) map[cdc.Position]Verdict {
	t.Helper()
	if b[living] != nil {
		return b[living]
	}
	all := placements(t, living)
	index := make(map[cdc.Position]int32, len(all))
	for i, position := range all {
		index[position] = int32(i)
	}
	nodes := make([]bruteNode, len(all))
	for i, position := range all {
		for _, move := range position.AppendMoves(nil) {
			next := position.After(cdc.Ply{Move: move})
			switch {
			case position.At(move.To()) == cdc.Empty:
				nodes[i].steps = append(nodes[i].steps, index[next])
			case !next.CanMove():
				nodes[i].captures = append(nodes[i].captures, lossIn(0))
			default:
				nodes[i].captures = append(nodes[i].captures, b.solve(t, material.LivingIn(next))[next])
			}
		}
		if !position.CanMove() {
			nodes[i].verdict = lossIn(0)
		}
	}
	for left := 1; left <= cdc.HW2.QuietLimit(); left++ {
		for i := range nodes {
			if nodes[i].verdict == 0 {
				nodes[i].verdict = nodes[i].judge(nodes, left)
			}
		}
	}
	b[living] = make(map[cdc.Position]Verdict, len(all))
	for i, position := range all {
		b[living][position] = nodes[i].verdict
	}
	return b[living]
}

func (n *bruteNode) judge(nodes []bruteNode, left int) Verdict {
	wins, loses := false, true
	for _, reply := range n.captures {
		wins, loses = wins || reply.Loses(), loses && reply.Wins()
	}
	for _, step := range n.steps {
		reply := nodes[step].verdict
		inTime := reply.Distance() < left
		wins, loses = wins || inTime && reply.Loses(), loses && inTime && reply.Wins()
	}
	switch {
	case wins:
		return winIn(left)
	case loses:
		return lossIn(left)
	}
	return 0
}
