package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
)

const (
	choiceBits = 24
	lowBytes   = 0x01010101
)

// choice is a chosen candidate: its square's number, and its direction as masks.
type choice struct{ square, vertical, forward vec }

// choose draws a candidate uniformly, counting through the sets in order. It
// hands the number of candidates to withTotal.
func choose(sets [4]vec, random vec, withTotal func(total vec)) choice {
	var sums, through [4]vec // set bits up to each byte, and up to the end of each set
	for i, set := range sets {
		sums[i] = mul(bitsInBytes(set), splat(lowBytes))
		through[i] = shr(sums[i], 24)
		if i > 0 {
			through[i] = add(through[i], through[i-1])
		}
	}
	index := shr(mul(through[3], shr(shl(random, 1), 32-choiceBits)), choiceBits)
	withTotal(through[3])

	vertical := greater(through[1], index)
	first, third := greater(through[0], index), greater(through[2], index)
	forward := xor(xor(first, vertical), third)
	skipped := pick(vertical, notAnd(first, through[0]), pick(third, through[1], through[2]))
	index = sub(index, skipped)
	chosen := func(of [4]vec) vec { return pick(vertical, pick(first, of[0], of[1]), pick(third, of[2], of[3])) }
	return choice{nthBit(chosen(sets), chosen(sums), index), vertical, forward}
}

func bitsInBytes(set vec) vec {
	nibbles := splat(0x0f0f0f0f)
	return add(bitsInNibbles(and(set, nibbles)), bitsInNibbles(and(shr(set, 4), nibbles)))
}

func bitsInNibbles(nibbles vec) vec {
	var counts [16]byte
	for nibble := range counts {
		counts[nibble] = byte(bits.OnesCount(uint(nibble)))
	}
	return lookUp(table("bitCounts", counts), nibbles)
}

// nthBit narrows the place of the set bit with n bits below it to a byte, then
// to a nibble, and looks the rest up.
func nthBit(set, sums, n vec) vec {
	beyond := emit(build.VPCMPGTB, lowByteEverywhere(n), sums)
	place := shr(mul(notAnd(beyond, splat(8*lowBytes)), splat(lowBytes)), 24)
	n = sub(n, and(shrBy(shl(sums, 8), place), splat(0xff)))

	set = shrBy(set, place)
	low, high := and(set, splat(0xf)), and(shr(set, 4), splat(0xf))
	lowCount := bitsInNibbles(low)
	inLow := greater(lowCount, n)
	n = sub(n, notAnd(inLow, lowCount))
	place = add(place, notAnd(inLow, splat(4)))

	var places [16]byte // two bits for each set bit of a nibble
	for nibble := range places {
		for i, rest := 0, uint(nibble); rest != 0; i, rest = i+1, rest&(rest-1) {
			places[nibble] |= byte(bits.TrailingZeros(rest)) << (2 * i)
		}
	}
	within := shrBy(lookUp(table("bitPlaces", places), pick(inLow, low, high)), add(n, n))
	return add(place, and(within, splat(3)))
}
