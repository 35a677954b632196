package eval

import (
	"bytes"
	_ "embed" // for the weights
	"encoding/binary"
	"sync"

	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/vector"
)

const (
	// Units counts the network's hidden units.
	Units = vector.Block / 2
	// One is 1 among the network's weights.
	One = 4096
	// Logit is a logit of 1 in values and in ratings.
	Logit = 200
)

// Weights are those of a network with one hidden layer, whose inputs count each side's empty
// squares of each class, and of two policies. Where a pair is by side, the mover comes first.
type Weights struct {
	Rows            [shape.Classes][2][Units]int16
	Biases, Outputs [Units]int16
	// Policies holds that for calm positions, and that for a mover who must stop a win by fours.
	Policies [2]Policy
}

// Policy rates a move by its class for each side, and by its offsets from the last two stones.
type Policy struct {
	Classes [2][shape.Classes]int16
	Offsets [2][Offsets]int16
}

//go:embed weights.bin
var fitted []byte

// Fitted returns the built-in weights, which the caller must not change.
var Fitted = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := binary.Read(bytes.NewReader(fitted), binary.LittleEndian, w); err != nil {
		panic("the built-in weights do not fit the network: " + err.Error())
	}
	return w
})

// Bytes returns the contents of weights.bin.
func (w *Weights) Bytes() ([]byte, error) { return binary.Append(nil, binary.LittleEndian, w) }
