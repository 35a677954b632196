// Package eval estimates how a game will end, with two small networks.
//
// The material network sees only which pieces live. It says whether that
// material wins, draws or loses, and how much each piece's situation matters.
//
// The piece network looks from each piece at every other one: it sums a row of
// weights for each, chosen by the two kinds and by where the other stands. So
// it can tell that a piece is cornered, guarded or about to trap another. A move
// changes one row of every sum, which makes updates cheap.
//
// There is one pair of networks for boards with every piece face up, and one for
// the rest. Package fit learns the weights. The networks are the same for either
// colour and for the board's four mirror images.
package eval

import (
	"bytes"
	_ "embed" // the bundled weights
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"unsafe"

	"darkchess/cdc"
)

// The sizes of the networks.
const (
	Width  = 16 // units for each piece: one AVX2 register
	Hidden = 64 // units of the material network
)

// The material network's outputs, as logits, for the side to move.
const (
	HeadWin = iota
	HeadLoss
	HeadWinLead
	HeadLossLead
	// HeadGains begins the weight of each piece's situation, by [Relative] piece.
	HeadGains
	NumHeads = HeadGains + cdc.NumPieces
)

// LeadShare is how strongly the pieces' situation moves the final lead,
// beside the outcome.
const LeadShare = 0.125

// Weights are all of the evaluation's parameters.
type Weights struct {
	FaceUp Networks
	// FaceDown serves while any piece is face down. If it is all zeros, FaceUp stands in.
	FaceDown Networks
}

// ForFaceDown returns the networks that serve while a piece is face down.
func (w *Weights) ForFaceDown() *Networks {
	if w.FaceDown.HeadBias == [NumHeads]float32{} {
		return &w.FaceUp
	}
	return &w.FaceDown
}

// Networks are the parameters of one pair of networks. Where an index runs to
// two, 0 is for a piece of the side to move.
type Networks struct {
	// Pairs is indexed by the observer's kind, the [Relative] piece that it
	// sees, and their [Offset].
	Pairs   [cdc.NumKinds][cdc.NumPieces][NumOffsets][Width]float32
	Squares [cdc.NumKinds][NumPlaces][Width]float32
	Turn    [2][cdc.NumKinds][Width]float32
	Out     [2][cdc.NumKinds][Width]float32

	Inputs   [NumInputs][Hidden]float32
	Heads    [NumHeads][Hidden]float32
	HeadBias [NumHeads]float32

	// Quiet is added to the logits of both a win and a loss, by [QuietStage].
	Quiet [NumQuietStages]float32

	Hiding
}

// Hiding holds the weights that only face-down pieces use.
type Hiding struct {
	// Covers is as [Networks.Pairs], for an observer that sees a face-down piece.
	Covers [cdc.NumKinds][NumOffsets][Width]float32
	// Pool is as [Networks.Inputs], for each piece that is face down.
	Pool [cdc.NumSquares][Hidden]float32
}

const numWeights = unsafe.Sizeof(Weights{}) / unsafe.Sizeof(float32(0))

// Flat returns all the weights of a part as one slice, which shares their memory.
func Flat[T Weights | Networks | Hiding](part *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(part)), unsafe.Sizeof(*part)/unsafe.Sizeof(float32(0)))
}

// A weights file is fileMagic, each weight times fileScale as a 16-bit integer,
// and a CRC-32 of all that, little-endian.
const (
	fileMagic = "darkchess weights 1\n"
	fileScale = 1024
	// MaxWeight is the largest magnitude that a file can hold.
	MaxWeight = math.MaxInt16 / fileScale
)

// Encode returns the content of a weights file.
func (w *Weights) Encode() []byte {
	data := []byte(fileMagic)
	for _, weight := range Flat(w) {
		data = binary.LittleEndian.AppendUint16(data, uint16(fixed(weight, fileScale)))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Checksum returns the checksum of the weights' file.
func (w *Weights) Checksum() uint32 {
	data := w.Encode()
	return binary.LittleEndian.Uint32(data[len(data)-crc32.Size:])
}

// Decode is the inverse of [Weights.Encode].
func Decode(data []byte) (*Weights, error) {
	if !bytes.HasPrefix(data, []byte(fileMagic)) {
		return nil, errors.New("not a weights file of this version: `experiments fit` writes them")
	}
	end := len(fileMagic) + 2*int(numWeights)
	if len(data) != end+crc32.Size || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errors.New("the weights are damaged: their length or checksum is wrong")
	}
	w := new(Weights)
	for i, flat := 0, Flat(w); i < len(flat); i++ {
		flat[i] = float32(int16(binary.LittleEndian.Uint16(data[len(fileMagic)+2*i:]))) / fileScale
	}
	return w, nil
}

//go:embed weights.bin
var bundled []byte

// Load reads a weights file, or the bundled weights if the path is empty.
func Load(path string) (*Weights, error) {
	if path == "" {
		return Decode(bundled)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(file, 4*int64(numWeights)))
	if err != nil {
		return nil, err
	}
	weights, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return weights, nil
}

func fixed(x, scale float32) int16 {
	return int16(max(-math.MaxInt16, min(math.Round(float64(x*scale)), math.MaxInt16)))
}
