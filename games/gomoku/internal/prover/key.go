package prover

import (
	"slices"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// key names a position and its images alike: it is the least of their hashes.
type key struct {
	hash uint64
	// symmetry takes the position to the image with that hash.
	symmetry rules.Symmetry
}

func imageHashes(b *shape.Board) (hashes [rules.Symmetries]uint64) {
	for _, stone := range b.Stones() {
		for s := range rules.Symmetry(rules.Symmetries) {
			hashes[s] ^= shape.StoneKey(stone.Side, s.Apply(stone.Square))
		}
	}
	return hashes
}

func keyOf(b *shape.Board) key {
	hashes := imageHashes(b)
	least := slices.Min(hashes[:])
	return key{least, rules.Symmetry(slices.Index(hashes[:], least))}
}

// symmetriesOf returns those that leave a position as it is.
func symmetriesOf(b *shape.Board) (symmetries []rules.Symmetry) {
	hashes := imageHashes(b)
	for s, hash := range hashes {
		if hash == hashes[0] {
			symmetries = append(symmetries, rules.Symmetry(s))
		}
	}
	return symmetries
}
