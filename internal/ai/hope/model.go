// Package hope is what the agent knows of the baseline.
//
// Networks that learn from good play give a side that is behind next to no chance, and expect
// a win to cost many pieces. Against the baseline neither is so. A [Model] says what that opponent is likely to
// play, and what can really be taken from it. Package preprocess learns one.
//
//	model.go    the model and its file
//	rule.go     the baseline's playouts
//	predict.go  its likely moves, by a network
//	sharpen.go  the same, with more work
//	skill.go    how much more the agent wins than its sparring did
//	format1.go  the first format of that file
package hope

import (
	"bytes"
	"fmt"
	"os"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/memory"
)

// Model is three networks.
type Model struct {
	// Playouts estimates the mean of the baseline's random playouts from a board, by which it chooses: see [AsChance].
	Playouts eval.Networks
	// Points and Policy judge boards and moves for the side that plays against it: see [eval.Board.MarkWeak].
	Points eval.Networks
	Policy eval.Policy
}

const fileMagic = "darkchess hope 2\n"

// Encode returns the content of a model's file.
func (m *Model) Encode() []byte { return eval.Pack(fileMagic, eval.Flat(m)) }

// Decode is the inverse of [Model.Encode].
func Decode(data []byte) (*Model, error) {
	if !bytes.HasPrefix(data, []byte(fileMagic)) {
		return nil, fmt.Errorf("it does not begin with %q", fileMagic)
	}
	m := &memory.Table[Model](1)[0]
	return m, eval.Unpack(fileMagic, eval.Flat(m), data)
}

// Load reads a file of either format, and so returns one of the two.
func Load(path string) (model *Model, first *Format1, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		first, err = decodeFormat1(data)
	} else {
		model, err = Decode(data)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not a model from \"experiments fit-hope\": %w", path, err)
	}
	return model, first, nil
}
