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

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longest bounds a line, in bytes.
const longest = 1 << 16

// Line is a line without the blanks around it.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// Err is set, and Text is empty, if the line is too long.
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
	// Only a mark starts with these bytes. Waiting for more than one would stall a pipe.
	if first, err := raw.Peek(1); err == nil && first[0] >= 0xfe {
		raw = bufio.NewReader(transform.NewReader(raw, encodings.BOMOverride(transform.Nop)))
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
			return Line{Number: r.number, Text: strings.TrimSpace(strings.Map(plain, string(text)))}, nil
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
