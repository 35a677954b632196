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
)

// A weights file is fileMagic, each weight times fileScale as a 16-bit integer,
// and a CRC-32 of all that, little-endian.
const (
	fileMagic = "darkchess weights 2\n"
	fileScale = 1024
	// MaxWeight is the largest magnitude that a file can hold.
	MaxWeight = math.MaxInt16 / fileScale
)

// Encode returns the content of a weights file.
func (w *Weights) Encode() []byte {
	data := append(make([]byte, 0, unsafe.Sizeof(*w)), fileMagic...)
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

// Round rounds the weights to those that the networks run with, which also packs smaller.
func (w *Weights) Round() {
	round := func(weights []float32, scale float32) {
		for i, weight := range weights {
			weights[i] = float32(fixed(weight, scale)) / scale
		}
	}
	for _, sight := range [...]*Sight{&w.FaceUp.Sight, &w.FaceDown.Sight, &w.Policy.Sight} {
		round(Flat(sight), sumScale)
	}
	round(Flat(w), fileScale)
}

// Decode is the inverse of [Weights.Encode]. It also reads format 1.
func Decode(data []byte) (*Weights, error) {
	w := new(Weights)
	switch {
	case bytes.HasPrefix(data, []byte(fileMagic)):
		return w, decodeInto(Flat(w), data)
	case bytes.HasPrefix(data, []byte(format1Magic)):
		phases := new([2]format1)
		err := decodeInto(Flat(phases), data)
		phases[0].embedIn(&w.FaceUp)
		phases[1].embedIn(&w.FaceDown)
		return w, err
	}
	return nil, errors.New("not a weights file of this version or an earlier one: `experiments fit` writes them")
}

func decodeInto(weights []float32, data []byte) error {
	end := len(fileMagic) + 2*len(weights)
	if len(data) != end+crc32.Size || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("the weights are damaged: their length or checksum is wrong")
	}
	for i := range weights {
		weights[i] = float32(int16(binary.LittleEndian.Uint16(data[len(fileMagic)+2*i:]))) / fileScale
	}
	return nil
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
	data, err := io.ReadAll(io.LimitReader(file, int64(unsafe.Sizeof(Weights{}))))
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
	return int16(math.Round(float64(clamp(x*scale, -math.MaxInt16, math.MaxInt16))))
}
