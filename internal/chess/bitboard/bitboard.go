// Package bitboard has the board's geometry as tables, for the searches' inner
// loops. Bit s of a set stands for square s.
package bitboard

import (
	"math/bits"

	"darkchess/cdc"
)

const (
	fileA uint32 = 0x11111111
	fileD uint32 = fileA << 3
)

// First returns the lowest square of a set that is not empty.
func First(set uint32) cdc.Square { return cdc.Square(bits.TrailingZeros32(set) % cdc.NumSquares) }

// Spread returns the squares next to those of a set.
func Spread(set uint32) uint32 {
	return set<<cdc.NumFiles | set>>cdc.NumFiles | (set&^fileD)<<1 | (set&^fileA)>>1
}

// Around returns the squares next to one.
func Around(s cdc.Square) uint32 { return around[s%cdc.NumSquares] }

// Jumps returns the pieces, of either colour, that a cannon on s could hit.
func Jumps(s cdc.Square, occupied uint32) uint32 {
	file, rank := uint(s%cdc.NumFiles), uint(s/cdc.NumFiles%cdc.NumRanks)
	// Gather the file's eight bits, which lie four apart.
	column := occupied >> file & fileA
	column = (column | column>>3) & 0x03030303 * 0x01041040 >> 24
	return fileJumps[rank][column]<<file | rankJumps[file][occupied>>(rank*cdc.NumFiles)&0xf]<<(rank*cdc.NumFiles)
}

var (
	around [cdc.NumSquares]uint32
	// These hold the jumps along file a and rank 1, by origin and occupation.
	fileJumps [cdc.NumRanks][1 << cdc.NumRanks]uint32
	rankJumps [cdc.NumFiles][1 << cdc.NumFiles]uint32
)

func init() {
	for s := range around {
		around[s] = Spread(1 << s)
	}
	for rank := range fileJumps {
		for occupied := range fileJumps[rank] {
			fileJumps[rank][occupied] = jumpsAlong(rank, occupied, cdc.NumFiles)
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
		for i := origin + direction; i >= 0 && i < cdc.NumRanks && met < 2; i += direction {
			if met += occupied >> i & 1; met == 2 {
				targets |= 1 << (i * stride)
			}
		}
	}
	return targets
}
