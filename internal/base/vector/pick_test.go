package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func flat(rows []Row) []float32 { return unsafe.Slice(&rows[0][0], Block*len(rows)) }

// checkBothKernels runs a loop on random rows, in AVX2 and in portable code, with the same further random numbers.
func checkBothKernels(t *testing.T, name string, loop func(rows []Row, random *rand.Rand)) {
	t.Helper()
	if !hasAVX2 {
		t.Skip("this processor has only the portable code")
	}
	defer func() { hasAVX2 = true }()
	changed := false
	for seed := range uint64(30) {
		run := func(vector bool) (before, after []float32) {
			rows, random := make([]Row, 264), rand.New(rand.NewPCG(1, seed))
			for i := range flat(rows) {
				flat(rows)[i] = float32(random.NormFloat64())
			}
			before, hasAVX2 = slices.Clone(flat(rows)), vector
			loop(rows, random)
			return before, flat(rows)
		}
		before, got := run(true)
		_, want := run(false)
		if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
			t.Errorf("%s differs for seed %d", name, seed)
		}
		changed = changed || !slices.Equal(got, before)
	}
	if !changed {
		t.Errorf("%s does nothing", name)
	}
}

func fixed(rows []Row) []int16 {
	table := make([]int16, Block*len(rows))
	Fix(table, flat(rows))
	return table
}

// randomPick chooses among 32 rows, for no place, for all, or for some.
func randomPick(random *rand.Rand) *Pick {
	pick := &Pick{new([32]uint8), new([16]int32), new([32]int32), []uint32{0, math.MaxUint32, random.Uint32()}[random.IntN(3)]}
	for i := range 32 {
		pick.Codes[i], pick.ByCode[i/2], pick.ByPlace[i] = uint8(random.IntN(16)), random.Int32N(16)*Block, random.Int32N(17)*Block
	}
	return pick
}

func TestBothKernelsOfPickedRowsGiveTheSameBits(t *testing.T) {
	at := func(loop func([]float32, []Row, []int32, []Row, []int32)) func([]Row, *rand.Rand) {
		return func(rows []Row, random *rand.Rand) {
			loop(rows[0][:random.IntN(5)], rows[1:], []int32{3, 0, 3, 7}, rows[32:], []int32{9, 9, 0, 31})
		}
	}
	for name, loop := range map[string]func([]Row, *rand.Rand){
		"AddPicked": func(rows []Row, random *rand.Rand) {
			AddPicked(&rows[0], &rows[1], fixed(rows[32:]), randomPick(random))
		},
		"Activate": func(rows []Row, random *rand.Rand) {
			Activate(&rows[0], &rows[1], &rows[2], fixed(rows[32:]), randomPick(random))
		},
		"Unrectify": func(rows []Row, _ *rand.Rand) { Unrectify(&rows[0], &rows[1], &rows[2], &rows[3]) },
		"ScatterPicked": func(rows []Row, random *rand.Rand) {
			picks := make([]Pick, random.IntN(20))
			for i := range picks {
				picks[i] = *randomPick(random)
			}
			ScatterPicked(rows, flat(rows[32:]), picks)
		},
		"Fix": func(rows []Row, _ *rand.Rand) {
			rows[0] = Row{0.5 / FixedScale, 1.5 / FixedScale, -2.5 / FixedScale, 126}
			for i, x := range fixed(rows) {
				flat(rows)[i] = float32(x)
			}
		},
		"DotsAt":    at(DotsAt),
		"CombineAt": at(CombineAt),
	} {
		checkBothKernels(t, name, loop)
	}
}
