package eval

import (
	"bytes"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"unsafe"

	"darkchess/internal/base/memory"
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
func (w *Weights) Encode() []byte { return Pack(fileMagic, Flat(w)) }

// Pack returns a file of any weights, in the layout of a weights file but with its own first line.
func Pack(magic string, weights []float32) []byte {
	data := append(make([]byte, 0, len(magic)+2*len(weights)+crc32.Size), magic...)
	for _, weight := range weights {
		data = binary.LittleEndian.AppendUint16(data, uint16(fixed(weight, fileScale)))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Checksum returns the checksum of the weights' file.
func (w *Weights) Checksum() uint32 { return ChecksumOf(w.Encode()) }

// ChecksumOf returns the checksum that ends a file from [Pack].
func ChecksumOf(data []byte) uint32 { return binary.LittleEndian.Uint32(data[len(data)-crc32.Size:]) }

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
	w := &memory.Table[Weights](1)[0] // huge pages spare the agent's start many page faults
	switch {
	case bytes.HasPrefix(data, []byte(fileMagic)):
		return w, Unpack(fileMagic, Flat(w), data)
	case bytes.HasPrefix(data, []byte(format1Magic)):
		phases := new([2]format1)
		err := Unpack(format1Magic, Flat(phases), data)
		phases[0].embedIn(&w.FaceUp)
		phases[1].embedIn(&w.FaceDown)
		return w, err
	}
	return nil, errors.New("not a weights file of this version or an earlier one: `experiments fit` writes them")
}

// Unpack is the inverse of [Pack], for data that begins with the magic.
func Unpack(magic string, weights []float32, data []byte) error {
	end := len(magic) + 2*len(weights)
	if len(data) != end+crc32.Size || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("the weights are damaged: their length or checksum is wrong")
	}
	for i := range weights {
		weights[i] = float32(int16(binary.LittleEndian.Uint16(data[len(magic)+2*i:]))) / fileScale
	}
	return nil
}

// longTrained has weights.bin, if that is there, and the note that says what it is.
//
//go:embed weights.bin*
var longTrained embed.FS

// ErrNotBundled is the error for the long-trained weights in a program that was built without them.
var ErrNotBundled = errors.New("this program was built without the long-trained weights, internal/ai/eval/weights.bin")

// Load reads a weights file, or the long-trained weights if the path is empty.
func Load(path string) (*Weights, error) {
	if path == "" {
		data, err := longTrained.ReadFile("weights.bin")
		if err != nil {
			return nil, ErrNotBundled
		}
		return Decode(data)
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

// fixed rounds as math.Round does, but faster: the agent's start calls it a million times.
func fixed(x, scale float32) int16 {
	scaled := float64(clamp(float32(x*scale), -math.MaxInt16, math.MaxInt16))
	return int16(scaled + math.Copysign(0.5, scaled))
}
