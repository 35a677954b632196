package record

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// decode returns a file as UTF-8 with LF line breaks.
func decode(data []byte) string {
	order := utf16Order(data)
	if order == nil {
		return lineBreaks.Replace(string(data))
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return lineBreaks.Replace(string(utf16.Decode(units)))
}

// utf16Order returns nil unless data is UTF-16. Without a byte-order mark, the
// sign is the zero byte that sits on the same side of every ASCII character.
func utf16Order(data []byte) binary.ByteOrder {
	const sample, fewestZeros = 128, 4
	var zeros [2]int
	for i, b := range data[:min(len(data), sample)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] >= zeros[1]+fewestZeros:
		return binary.BigEndian
	case zeros[1] >= zeros[0]+fewestZeros:
		return binary.LittleEndian
	}
	return nil
}

// line is one line of a file.
type line struct {
	number int
	// starred marks the course's layout, whose lines begin with "*".
	starred bool
	// verbatim is the text after the star, for names and results.
	verbatim string
	// text is verbatim in plain characters, without its comment.
	text string
}

var comment = regexp.MustCompile(`(#|//|^[;%]| ;).*`)

func newLine(number int, raw string) line {
	verbatim, starred := strings.CutPrefix(strings.TrimFunc(raw, isBlank), "*")
	verbatim = strings.TrimFunc(verbatim, isBlank)
	text := strings.ReplaceAll(strings.Map(plainRune, verbatim), "…", "...")
	return line{number, starred, verbatim, strings.TrimSpace(comment.ReplaceAllString(text, ""))}
}

// isBlank reports whether r leaves no mark, as a byte-order mark does not.
func isBlank(r rune) bool {
	const endOfFileOnDOS = 0x1a
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == endOfFileOnDOS
}

// plainRune undoes what Chinese input methods and word processors do to ASCII.
func plainRune(r rune) rune {
	switch {
	case isBlank(r):
		return ' '
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	}
	return r
}
