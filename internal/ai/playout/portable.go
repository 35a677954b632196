package playout

import "math/bits"

const (
	fileA uint32 = 0x11111111
	fileB        = fileA << 1
	fileC        = fileA << 2
	fileD        = fileA << 3
	rank1 uint32 = 0xf
)

// A random number's top bit is the coin of [RandomMove], and its next
// choiceBits bits choose the move. No move's odds are off by more than 2^-24.
const choiceBits = 24

// advancePortable is the [kernel] in plain Go. Its choices are random, so it
// computes with masks where a branch would be mispredicted half the time.
func advancePortable(l *lanes, random []uint32, trace []step) (steps int, over, stuck uint32) {
	for steps < len(trace) && over == 0 {
		numbers := (*vector)(random[steps*Lanes:])
		for lane := range Lanes {
			if l.live[lane] == 0 {
				continue
			}
			vertical, horizontal := l.candidates(lane, numbers[lane])
			noMove := vertical|horizontal == 0
			if noMove || l.quietLeft[lane] == 0 || exceeds(l.runs[lane], l.longestRuns[lane]) {
				over |= 1 << lane
				stuck |= maskIf(noMove) & (1 << lane)
				l.own[lane], l.enemy[lane] = l.enemy[lane], l.own[lane]
				continue
			}
			trace[steps].from[lane], trace[steps].to[lane] = l.play(lane, choose(vertical, horizontal, numbers[lane]))
		}
		steps++
	}
	return steps, over, stuck
}

// candidates returns the moves to choose among: the captures if there are any
// and the coin says so, and otherwise all. Each axis has its forward moves in
// the low half and its backward moves in the high half.
//
// A move is the square stepped to, or for a cannon's capture the screen. The
// two cannot collide: the piece behind a screen is the cannon itself.
func (l *lanes) candidates(lane int, random uint32) (vertical, horizontal uint64) {
	lane %= Lanes
	own, enemy := l.own[lane], l.enemy[lane]
	r0, r1, r2 := l.rank[0][lane], l.rank[1][lane], l.rank[2][lane]
	empty := ^(own | enemy | l.faceDown[lane])
	cannons := own & r0 &^ (r1 | r2)
	takers := own ^ cannons
	kingsAndPawns := ^((r0 ^ r1) | (r1 ^ r2))

	higher, lower := compareRanks(r0, r1, r2, kingsAndPawns, 4)
	up, down := takers&^lower<<4&enemy, takers>>4&^higher&enemy
	higher, lower = compareRanks(r0, r1, r2, kingsAndPawns, 1)
	right, left := takers&^lower<<1&enemy&^fileA, takers>>1&^higher&enemy&^fileD

	// Most of a playout is played after the cannons are gone.
	if cannons != 0 {
		up |= seenUp(cannons, empty) & seenDown(enemy, empty) &^ empty
		down |= seenDown(cannons, empty) & seenUp(enemy, empty) &^ empty
		screens := (fileB | fileC) &^ empty
		right |= seenRight(cannons, empty) & seenLeft(enemy, empty) & screens
		left |= seenLeft(cannons, empty) & seenRight(enemy, empty) & screens
	}

	open := empty &^ (maskIf(up|down|right|left != 0) & -(random >> 31))
	vertical = uint64(up|own<<4&open) | uint64(down|own>>4&open)<<32
	horizontal = uint64(right|own<<1&open&^fileA) | uint64(left|own>>1&open&^fileD)<<32
	return vertical, horizontal
}

// compareRanks returns the squares whose piece outranks the piece stride
// squares on, and those whose piece is outranked by it.
func compareRanks(r0, r1, r2, kingsAndPawns uint32, stride uint) (higher, lower uint32) {
	x1, x2 := r1^r1>>stride, r2^r2>>stride
	differ := (r0 ^ r0>>stride) | x1 | x2
	wins := r0 ^ (r0^r1)&x1
	wins ^= (wins^r2)&x2 ^ kingsAndPawns&(kingsAndPawns>>stride)
	return differ & wins, differ &^ wins
}

// seenUp returns the squares that the pieces see upwards, to the first piece.
func seenUp(pieces, empty uint32) uint32 {
	two := empty & (empty >> 4)
	seen := pieces << 4
	seen |= seen & empty << 4
	seen |= seen & two << 8
	return seen | seen&two&(two>>8)<<16
}

func seenDown(pieces, empty uint32) uint32 {
	two := empty & (empty >> 4)
	pieces |= pieces >> 4 & empty
	pieces |= pieces >> 8 & two
	return (pieces | pieces>>16&two&(two>>8)) >> 4
}

// seenRight and seenLeft are right on files b and c only, where screens stand.
func seenRight(pieces, empty uint32) uint32 { return pieces<<1 | pieces<<1&empty&fileB<<1 }
func seenLeft(pieces, empty uint32) uint32  { return pieces>>1 | pieces>>1&empty&fileC>>1 }

// choose returns the code of a uniformly random candidate.
func choose(vertical, horizontal uint64, random uint32) uint32 {
	verticals := uint32(bits.OnesCount64(vertical))
	total := verticals + uint32(bits.OnesCount64(horizontal))
	index := (random << 1 >> (32 - choiceBits)) * total >> choiceBits
	isVertical := maskIf(index < verticals)
	set := horizontal ^ (horizontal^vertical)&uint64(int64(int32(isVertical)))
	bit := nthBit(set, index-verticals&^isVertical)
	return bit%32 | isVertical&codeVertical | ^bit&32*(codeForward/32)
}

// nthBit returns the place of the set bit that has n set bits below it.
func nthBit(set uint64, n uint32) uint32 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	counts := set - set>>1&0x5555555555555555
	counts = counts&0x3333333333333333 + counts>>2&0x3333333333333333
	sums := (counts + counts>>4) & 0x0f0f0f0f0f0f0f0f * ones // set bits up to each byte
	shift := ((uint64(n)*ones | tops) - sums) & tops >> 7 * ones >> 56 * 8 % 64
	return uint32(shift) + uint32(nthBitOfByte[uint8(set>>shift)][(n-uint32(sums<<8>>shift))%8])
}

var nthBitOfByte = func() (table [256][8]uint8) {
	for set := range table {
		for n, rest := 0, uint8(set); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[set][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// play makes the move with the given code and swaps the sides.
func (l *lanes) play(lane int, code uint32) (from, to uint32) {
	lane %= Lanes
	own, enemy := l.own[lane], l.enemy[lane]
	r0, r1, r2 := l.rank[0][lane], l.rank[1][lane], l.rank[2][lane]
	occupied := own | enemy | l.faceDown[lane]
	square := uint32(1) << (code % 32)

	line := occupied & lines[code%64]
	above := line & -(square << 1)
	above &= -above
	below := uint32(uint64(1) << (bits.Len32(line&(square-1)) % 64) >> 1)
	from = pick(maskIf(code&codeForward != 0), below, above)
	capture := maskIf(square&occupied != 0)
	to = pick(capture&maskIf(from&r0&^(r1|r2) != 0), below^above^from, square)

	touched := from | to
	l.rank[0][lane] = r0&^touched | to&maskIf(r0&from != 0)
	l.rank[1][lane] = r1&^touched | to&maskIf(r1&from != 0)
	l.rank[2][lane] = r2&^touched | to&maskIf(r2&from != 0)
	l.own[lane], l.enemy[lane] = enemy&^to, own^touched

	oldest := l.history[0][lane]
	l.history[0][lane], l.history[1][lane], l.history[2][lane] = l.history[1][lane], l.history[2][lane], l.history[3][lane]
	l.history[3][lane] = oldest<<8 | code | capture&codeCapture
	l.runs[lane] = extendRuns(l.runs[lane], oldest, code) &^ capture
	l.quietLeft[lane] = pick(capture, l.quietLimit[lane], l.quietLeft[lane]-1)
	return from, to
}

// lines holds the rank or the file along which each move code runs.
var lines = func() (table [64]uint32) {
	for square := range 32 {
		table[square], table[square|codeVertical] = rank1<<(square&^3), fileA<<(square&3)
	}
	return table
}()

func maskIf(condition bool) uint32 {
	var bit uint32
	if condition {
		bit = 1
	}
	return -bit
}

func pick(mask, yes, no uint32) uint32 { return no ^ (no^yes)&mask }
