// Package linefile reads text line by line, however a person's editor has saved it.
package linefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"darkchess/internal/base/textfile"
)

// longest bounds a line, in bytes.
const longest = 1 << 16

// Line is a line without the blanks around it.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// Err is set if the line is not UTF-8, or is too long, which leaves Text empty.
	Err error
}

// Reader hands out each line as soon as it has ended, so it can serve a pipe.
type Reader struct {
	in      *bufio.Reader
	number  int
	afterCR bool
}

// NewReader reads UTF-8, or UTF-16 if a byte-order mark says so. Lines end in LF, CRLF or CR.
func NewReader(in io.Reader) *Reader {
	raw := bufio.NewReader(in)
	// The decoder waits for three bytes, which would stall a typed "4\n". ASCII needs none.
	if first, err := raw.Peek(1); err == nil && first[0] > unicode.MaxASCII {
		raw = bufio.NewReader(textfile.Decode(raw))
	}
	return &Reader{in: raw}
}

// Next returns the next line, or [io.EOF].
func (r *Reader) Next() (Line, error) {
	var text []byte
	for {
		b, err := r.in.ReadByte()
		if err != nil && (len(text) == 0 || !errors.Is(err, io.EOF)) {
			return Line{}, err
		}
		restOfCRLF := r.afterCR && b == '\n'
		r.afterCR = b == '\r'
		switch {
		case restOfCRLF:
		case err != nil || b == '\n' || b == '\r':
			if r.number++; len(text) > longest {
				return Line{Number: r.number, Err: fmt.Errorf("the line is longer than %d bytes", longest)}, nil
			}
			line := Line{Number: r.number, Text: strings.TrimSpace(strings.Map(plain, string(text)))}
			if !textfile.Valid(string(text)) && !nothing.MatchString(line.Text) {
				line.Err = textfile.ErrNotUTF8
			}
			return line, nil
		case len(text) <= longest:
			text = append(text, b)
		}
	}
}

// plain drops what leaves no mark, and turns a word processor's spaces into ordinary ones.
func plain(r rune) rune {
	const byteOrderMark, zeroWidthSpace, endOfFileOnDOS = 0xfeff, 0x200b, 0x1a
	switch {
	case r == byteOrderMark || r == zeroWidthSpace || r == endOfFileOnDOS:
		return -1
	case r != '\t' && unicode.IsSpace(r):
		return ' '
	}
	return r
}

// nothing matches an empty line or a comment. "#1" may be an id.
var nothing = regexp.MustCompile(`^$|^#($|\D)`)

// Each visits every line but the empty ones and the comments, which start with "#".
func Each(in io.Reader, visit func(Line) error) error {
	for reader := NewReader(in); ; {
		line, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && (line.Err != nil || !nothing.MatchString(line.Text)) {
			err = visit(line)
		}
		if err != nil {
			return err
		}
	}
}
