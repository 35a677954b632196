// Package textfile turns bytes into text, for the whole project.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotUTF8 is the complaint about text that fails [Valid].
var ErrNotUTF8 = errors.New("this is not UTF-8 text: save the file as UTF-8")

// Decode reads UTF-8, or UTF-16 if a byte-order mark says so. Other bytes pass
// unchanged, so that the caller can name their line.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Valid reports whether decoded text is UTF-8. UTF-16 that lacks its mark fails by its NULs.
func Valid(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// WithLF ends every line of text in LF.
func WithLF(text string) string { return lineBreaks.Replace(text) }

// ReadFile returns a file's text, with lines that end in LF.
func ReadFile(path string, maxMB int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	return Read(path, file, maxMB)
}

// Read is [ReadFile] for a stream. Its errors begin with name.
func Read(name string, r io.Reader, maxMB int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(Decode(r), int64(maxMB)<<20+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxMB<<20 {
		return "", fmt.Errorf("%s is over %d MB, too large for a file of its kind", name, maxMB)
	}
	text := WithLF(string(data))
	for i, line := range strings.Split(text, "\n") {
		if !Valid(line) {
			return "", fmt.Errorf("%s:%d: %w", name, i+1, ErrNotUTF8)
		}
	}
	return text, nil
}
