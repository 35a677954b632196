package samples

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"

	"darkchess/cdc"
)

// A file is magic, the games, and a CRC-32 of all that, little-endian. A game is its start as a
// line of text, its number of plies (16 bits), whether it was adjudicated (8), and its result.
// Each ply follows: the move with any piece that it showed (16), the search's move (16) and its value.
// A value or result is each colour's chance of winning and lead, as four 16-bit fractions.
const (
	magic = "darkchess samples 1\n"
	// Extension ends the name of a sample file.
	Extension = ".samples"
	// maxFileSize is far above that of any batch of self-play.
	maxFileSize = 16 << 20

	valueSize = 8
	plySize   = 4 + valueSize
	// revealedShift puts the piece that a flip showed above the move's bits.
	revealedShift = 12
)

var order = binary.LittleEndian

// Encode returns the content of a sample file.
func Encode(games []Game) []byte {
	data := []byte(magic)
	for _, game := range games {
		data = fmt.Appendln(data, game.Start)
		data = order.AppendUint16(data, uint16(len(game.Plies)))
		var adjudicated byte
		if game.Adjudicated {
			adjudicated = 1
		}
		data = appendValue(append(data, adjudicated), game.Result)
		for _, ply := range game.Plies {
			played := uint16(ply.Move)
			if ply.Move.IsFlip() {
				played |= uint16(ply.Revealed) << revealedShift
			}
			data = appendValue(order.AppendUint16(order.AppendUint16(data, played), uint16(ply.Best)), ply.Value)
		}
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func appendValue(data []byte, value Value) []byte {
	for _, share := range [...]float32{value[0].Win, value[0].Lead, value[1].Win, value[1].Lead} {
		data = order.AppendUint16(data, uint16(math.Round(float64(share)*math.MaxUint16)))
	}
	return data
}

func valueAt(data []byte) Value {
	share := func(i int) float32 { return float32(order.Uint16(data[2*i:])) / math.MaxUint16 }
	return Value{{share(0), share(1)}, {share(2), share(3)}}
}

// Decode is the inverse of [Encode], to 16 bits of each value.
func Decode(data []byte) ([]Game, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a sample file of this version: `experiments selfplay` writes them")
	}
	end := len(data) - crc32.Size
	if end < len(magic) || order.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, errors.New("the file is cut short or damaged: its checksum is wrong")
	}
	var games []Game
	for rest := data[len(magic):end]; len(rest) > 0; {
		var game Game
		var err error
		if rest, err = game.decode(rest); err != nil {
			return nil, fmt.Errorf("game %d: %w", len(games)+1, err)
		}
		games = append(games, game)
	}
	return games, nil
}

func (g *Game) decode(data []byte) (rest []byte, err error) {
	const headSize = 3 + valueSize
	start, data, _ := bytes.Cut(data, []byte("\n"))
	if len(data) < headSize || len(data) < headSize+plySize*int(order.Uint16(data)) {
		return nil, io.ErrUnexpectedEOF
	}
	if g.Start, err = cdc.ParsePosition(string(start)); err != nil {
		return nil, err
	}
	if g.Start.Turn() == cdc.NoColor {
		return nil, errors.New("it starts before the sides have their colours")
	}
	g.Plies, g.Adjudicated, g.Result = make([]Ply, order.Uint16(data)), data[2] != 0, valueAt(data[3:])
	data, position := data[headSize:], g.Start
	for i := range g.Plies {
		ply, played := &g.Plies[i], order.Uint16(data)
		ply.Move, ply.Best, ply.Value = cdc.Move(played%cdc.MoveSpace), cdc.Move(order.Uint16(data[2:])%cdc.MoveSpace), valueAt(data[4:])
		if ply.Move.IsFlip() {
			ply.Revealed = cdc.Piece(played >> revealedShift)
		}
		if err = position.Check(ply.Ply); err == nil && ply.Best != ply.Move {
			err = position.CheckMove(ply.Best)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
		data, position = data[plySize:], position.After(ply.Ply)
	}
	return data, nil
}

// Read reads a sample file. Its errors name the file.
func Read(path string) ([]Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, err
	}
	games, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return games, nil
}

// Skipped is the warning for a file that [Read] refused, and that a command goes on without.
func Skipped(err error) error { return fmt.Errorf("%w; skipping it", err) }
