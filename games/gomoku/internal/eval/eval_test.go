package eval

import (
	"testing"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

func TestKeptSumsAgreeWithAMirroredBoardOfSwappedColours(t *testing.T) {
	random, b, kept, values := prng.Seeded(1), shape.NewBoard(rules.Size, false), New(Fitted()), map[int]bool{}
	for i := range 300 {
		if square := rules.At(random.IntN(9), 2+random.IntN(9)); b.Empty().Has(square) {
			b.Place(rules.Side(i%2), square)
		} else {
			b.UndoTo(len(b.Stones()) * 3 / 4)
		}
		if i%3 > 0 {
			continue
		}
		mirror, symmetry := shape.NewBoard(rules.Size, false), rules.Symmetry(i%rules.Symmetries)
		for _, stone := range b.Stones() {
			mirror.Place(stone.Side.Other(), symmetry.Apply(stone.Square))
		}
		got, want := kept.Value(b, rules.Black), New(Fitted()).Value(mirror, rules.White)
		if values[got] = true; got != want {
			t.Fatalf("with %v: %d, want %d", b.Stones(), got, want)
		}
	}
	if len(values) < 50 {
		t.Errorf("only %d values came up", len(values))
	}
}

func TestOffsetsIgnoreDirection(t *testing.T) {
	from := rules.At(7, 7)
	for s := range rules.Symmetry(rules.Symmetries) {
		if knight, far := Offset(from, s.Apply(rules.At(8, 9))), Offset(from, s.Apply(rules.At(0, 14))); knight != 6*2+1 || far != Offsets-1 {
			t.Errorf("symmetry %d: %d and %d", s, knight, far)
		}
	}
}
