package prng

// The lags of glibc's additive feedback generator: r[i] = r[i-31] + r[i-3].
const (
	libcLongLag  = 31
	libcShortLag = 3
)

// libc gives the sequence of glibc's rand(), shifted up by one bit.
type libc struct {
	state       [libcLongLag]uint32
	front, rear int
}

func newLibc(seed uint32) *libc {
	const modulus = 1<<31 - 1
	g := &libc{front: libcShortLag}
	g.state[0] = max(seed, 1) // srand reads 0 as 1
	for i := 1; i < libcLongLag; i++ {
		word := 16807 * int64(int32(g.state[i-1])) % modulus
		if word < 0 {
			word += modulus
		}
		g.state[i] = uint32(word)
	}
	var discarded [10 * libcLongLag]uint32
	g.Fill(discarded[:])
	return g
}

func (g *libc) Fill(block []uint32) {
	front, rear := g.front, g.rear
	for i := range block {
		g.state[front] += g.state[rear]
		block[i] = g.state[front] &^ 1
		if front++; front == libcLongLag {
			front = 0
		}
		if rear++; rear == libcLongLag {
			rear = 0
		}
	}
	g.front, g.rear = front, rear
}
