// Package bitboard is the move generator, and the board's geometry as tables.
// Bit s of a set stands for square s. Package cdc and the searches both stand on it,
// so it knows their squares, colours, kinds and moves only as numbers.
package bitboard

import "math/bits"

const (
	numFiles, numRanks = 4, 8
	numSquares         = numFiles * numRanks
)

const (
	fileA uint32 = 0x11111111
	fileD uint32 = fileA << 3
)

// First returns the lowest square of a set that is not empty.
func First(set uint32) uint8 { return uint8(bits.TrailingZeros32(set) % numSquares) }

// Spread returns the squares next to those of a set.
func Spread(set uint32) uint32 {
	return set<<numFiles | set>>numFiles | (set&^fileD)<<1 | (set&^fileA)>>1
}

// Around returns the squares next to one.
func Around[Square ~uint8](s Square) uint32 { return around[s%numSquares] }

// Jumps returns the pieces, of either colour, that a cannon on s could hit.
func Jumps[Square ~uint8](s Square, occupied uint32) uint32 {
	file, rank := uint(s%numFiles), uint(s/numFiles%numRanks)
	// Gather the file's eight bits, which lie four apart.
	column := occupied >> file & fileA
	column = (column | column>>3) & 0x03030303 * 0x01041040 >> 24
	return fileJumps[rank][column]<<file | rankJumps[file][occupied>>(rank*numFiles)&0xf]<<(rank*numFiles)
}

var (
	around [numSquares]uint32
	// These hold the jumps along file a and rank 1, by origin and occupation.
	fileJumps [numRanks][1 << numRanks]uint32
	rankJumps [numFiles][1 << numFiles]uint32
)

func init() {
	for s := range around {
		around[s] = Spread(1 << s)
	}
	for rank := range fileJumps {
		for occupied := range fileJumps[rank] {
			fileJumps[rank][occupied] = jumpsAlong(rank, occupied, numFiles)
		}
	}
	for file := range rankJumps {
		for occupied := range rankJumps[file] {
			rankJumps[file][occupied] = jumpsAlong(file, occupied, 1)
		}
	}
}

// jumpsAlong finds the second piece each way on a line whose squares lie stride apart.
func jumpsAlong(origin, occupied, stride int) (targets uint32) {
	for _, direction := range [...]int{-1, 1} {
		met := 0
		for i := origin + direction; i >= 0 && i < numRanks && met < 2; i += direction {
			if met += occupied >> i & 1; met == 2 {
				targets |= 1 << (i * stride)
			}
		}
	}
	return targets
}
