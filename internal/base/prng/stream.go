package prng

// Stream draws single numbers from a [Source], for code off the hot path.
type Stream struct {
	source Source
	block  [64]uint32
	left   int
}

// NewStream returns a stream over source.
func NewStream(source Source) *Stream { return &Stream{source: source} }

// Seeded returns a stream of the default generator.
func Seeded(seed uint64) *Stream { return NewStream(newPCG32(seed, pcg32Stream)) }

// Uint32 returns the next number.
func (s *Stream) Uint32() uint32 {
	if s.left == 0 {
		s.source.Fill(s.block[:])
		s.left = len(s.block)
	}
	s.left--
	return s.block[len(s.block)-1-s.left]
}

// IntN returns a number in [0, n). The bias, under n/2^31, is ignored.
func (s *Stream) IntN(n int) int { return int(uint64(s.Uint32()) * uint64(n) >> 32) }

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(float64(s.Uint32()) / (1 << 32)) }

// Shuffle puts items in a uniformly random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
