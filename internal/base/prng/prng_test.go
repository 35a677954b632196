package prng

import (
	"math/rand"
	"slices"
	"testing"
)

func draw(t *testing.T, name string, seed uint64, sizes ...int) []uint32 {
	t.Helper()
	source, err := New(name, seed)
	if err != nil {
		t.Fatal(err)
	}
	var numbers []uint32
	for _, size := range sizes {
		block := make([]uint32, size)
		source.Fill(block)
		numbers = append(numbers, block...)
	}
	return numbers
}

func TestEachGeneratorGivesItsReferenceSequence(t *testing.T) {
	goSource := rand.New(rand.NewSource(5))
	for _, c := range []struct {
		name string
		seed uint64
		want []uint32
	}{
		{"libc", 1, []uint32{1804289383 << 1, 846930886 << 1, 1681692777 << 1}},
		{"pcg32", 42, []uint32{0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293}},
		{"stdlib", 5, []uint32{goSource.Uint32(), goSource.Uint32()}},
	} {
		if got := draw(t, c.name, c.seed, len(c.want)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %x, want %x", c.name, got, c.want)
		}
	}
}

func TestSequenceDependsOnTheSeedAndNotOnBlockSizes(t *testing.T) {
	for _, name := range Names() {
		whole := draw(t, name, 9, 100)
		if !slices.Equal(whole, draw(t, name, 9, 1, 33, 0, 66)) {
			t.Errorf("%s: blocks changed the sequence", name)
		}
		if slices.Equal(whole, draw(t, name, 9+1<<40, 100)) {
			t.Errorf("%s ignores the high half of its seed", name)
		}
	}
}

func TestShuffleIsUniform(t *testing.T) {
	stream, counts := Seeded(1), map[[3]int]int{}
	for range 6000 {
		order := [3]int{0, 1, 2}
		Shuffle(stream, order[:])
		counts[order]++
	}
	for order, count := range counts {
		if len(counts) != 6 || count < 880 || count > 1120 {
			t.Errorf("%v came %d times in 6000", order, count)
		}
	}
}

func TestDeriveKeepsNeighboursApart(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range uint64(10000) {
		seen[Derive(i/100, i%100)] = true
	}
	if len(seen) != 10000 {
		t.Errorf("%d different seeds of 10000", len(seen))
	}
}
