package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/image/font/sfnt"
)

// maxFontBytes is well above the largest collections of Chinese fonts.
const maxFontBytes = 256 << 20

// readFontFile returns the font in a file, or the fonts of a collection.
func readFontFile(path string) ([]*sfnt.Font, error) {
	notAFont := path + " is not a .ttf, .otf or .ttc font file"
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFontBytes) {
		return nil, errors.New(notAFont)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the font: %w", err)
	}
	fonts, err := parseFonts(data)
	if err != nil {
		fonts, err = parseFonts(realign(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", notAFont, err)
	}
	return fonts, nil
}

func parseFonts(data []byte) ([]*sfnt.Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	fonts := make([]*sfnt.Font, collection.NumFonts())
	for i := range fonts {
		if fonts[i], err = collection.Font(i); err != nil {
			return nil, err
		}
	}
	return fonts, nil
}

// realign returns a file's first font with its tables sorted and each on a
// multiple of four bytes. sfnt insists on both, and common fonts such as
// WenQuanYi's do not comply. What it cannot make sense of, it returns as it is.
func realign(data []byte) []byte {
	const headerBytes, recordBytes = 12, 16
	order := binary.BigEndian
	size := uint64(len(data))
	start := uint64(0)
	if size >= headerBytes+4 && bytes.HasPrefix(data, []byte("ttcf")) {
		start = uint64(order.Uint32(data[headerBytes:]))
	}
	if start+headerBytes > size {
		return data
	}
	end := start + headerBytes + recordBytes*uint64(order.Uint16(data[start+4:]))
	if end > size {
		return data
	}
	records := slices.SortedFunc(slices.Chunk(data[start+headerBytes:end], recordBytes), bytes.Compare)
	font := slices.Concat(data[start:start+headerBytes], slices.Concat(records...))
	for i, record := range records { // tag, checksum, offset, length
		offset, length := uint64(order.Uint32(record[8:])), uint64(order.Uint32(record[12:]))
		if offset+length > size || uint64(len(font))+length > 2*size {
			return data
		}
		font = append(font, make([]byte, -len(font)&3)...)
		order.PutUint32(font[headerBytes+i*recordBytes+8:], uint32(len(font)))
		font = append(font, data[offset:offset+length]...)
	}
	return font
}
