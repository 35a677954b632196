// Package playout plays random games to the end, with the policy and the draw
// test of the course's baseline.
//
// Eight games advance in step, one in each lane. At every step each lane takes
// one random number, in lane order, whether or not it holds a game. A portable
// kernel and an AVX2 kernel both do exactly that, so for one seed they give the
// same playouts.
package playout

import (
	"math/bits"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Lanes is the number of games that advance together. A batch that is a
// multiple of it wastes the least.
const Lanes = 8

// blockSteps is how many steps' random numbers are drawn at once.
const blockSteps = 64

// kernel plays one ply in every live lane for each element of trace, taking
// Lanes numbers from random each time. It stops after the first step at which
// a game is found to be over, and returns the steps taken, the lanes that are
// over, and those of them whose mover has no move. A finished lane keeps its
// board, but its sides are swapped like the others'.
type kernel func(l *lanes, random []uint32, trace []step) (steps int, over, stuck uint32)

// step holds each lane's move as two one-bit bitboards.
type step struct{ from, to vector }

// Runner runs playouts. It allocates nothing once it is made.
type Runner struct {
	lanes   lanes
	random  [blockSteps * Lanes]uint32
	trace   [blockSteps]step
	used    int // steps of random already consumed
	source  prng.Source
	advance kernel
}

// NewRunner returns a runner on the fastest kernel that the processor has.
func NewRunner(source prng.Source) *Runner {
	runner := NewPortableRunner(source)
	if HasAVX2() {
		runner.advance = advanceAVX2
	}
	return runner
}

// NewPortableRunner returns a runner that uses no assembly.
func NewPortableRunner(source prng.Source) *Runner {
	return &Runner{source: source, used: blockSteps, advance: advancePortable}
}

// Run plays one playout from start for each element of results.
func (r *Runner) Run(start *Start, results []Result) {
	var (
		playing         [Lanes]*Result
		began           [Lanes]int
		live, recording uint32
		clock           int
	)
	r.lanes.prepare(start)
	for free := uint32(1<<Lanes - 1); ; {
		for ; free != 0 && len(results) > 0; free &= free - 1 {
			lane := bits.TrailingZeros32(free)
			playing[lane], results, began[lane] = &results[0], results[1:], clock
			playing[lane].Moves = playing[lane].Moves[:0]
			r.lanes.load(lane, start)
			live |= 1 << lane
			if cap(playing[lane].Moves) > 0 {
				recording |= 1 << lane
			}
		}
		if live == 0 {
			return
		}
		steps, over, stuck := r.step()
		clock += steps
		recording = r.record(&playing, recording, steps, over)
		for rest := over; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros32(rest)
			playing[lane].finish(start, r.lanes.unload(lane), clock-began[lane]-1, stuck>>lane&1 != 0)
		}
		live &^= over
		free = over
	}
}

func (r *Runner) step() (steps int, over, stuck uint32) {
	if r.used == blockSteps {
		r.source.Fill(r.random[:])
		r.used = 0
	}
	steps, over, stuck = r.advance(&r.lanes, r.random[r.used*Lanes:], r.trace[:blockSteps-r.used])
	r.used += steps
	return steps, over, stuck
}

// record copies the moves just played into the results that have room for
// them, and returns the lanes that want more.
func (r *Runner) record(playing *[Lanes]*Result, recording uint32, steps int, over uint32) uint32 {
	for rest := recording; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) % Lanes
		moves := playing[lane].Moves
		played := steps - int(over>>lane&1) // a game's last step only finds it over
		for i := range min(played, cap(moves)-len(moves)) {
			from, to := r.trace[i].from[lane], r.trace[i].to[lane]
			moves = append(moves, cdc.NewMove(cdc.Square(bits.TrailingZeros32(from)), cdc.Square(bits.TrailingZeros32(to))))
		}
		playing[lane].Moves = moves
		if len(moves) == cap(moves) {
			recording &^= 1 << lane
		}
	}
	return recording &^ over
}
