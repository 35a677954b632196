package endgame

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unsafe"
)

// A table's file is gzip, which brings its checksum. Inside are a line with the
// format's version and the class's name, and then a byte for each verdict.
const fileSuffix = ".table"

// fileLimit is the quiet limit that files are solved for: the homework's.
const fileLimit = 60

const (
	magic  = "darkchess table "
	format = 1
)

func header(c class) []byte { return fmt.Appendf(nil, "%s%d %s\n", magic, format, c.name()) }

var errLaterFormat = errors.New("it has a later format than this program reads")

func filePath(folder string, c class) string { return filepath.Join(folder, c.name()+fileSuffix) }

// FolderBeside returns where a program looks for tables unless it is told otherwise.
func FolderBeside(program string) string { return filepath.Join(filepath.Dir(program), "tables") }

func exists(folder string, c class) bool {
	_, err := os.Stat(filePath(folder, c))
	return err == nil
}

// Digest identifies the tables in a folder, by their names and sizes, and
// reports whether there are any.
func Digest(folder string) (digest uint32, found bool) {
	entries, _ := os.ReadDir(folder) // an unreadable folder offers no tables
	hash := crc32.NewIEEE()
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == fileSuffix {
			fmt.Fprintln(hash, entry.Name(), info.Size())
			found = true
		}
	}
	return hash.Sum32(), found
}

func damage(folder string, c class, cause error) error {
	if errors.Is(cause, errLaterFormat) {
		return fmt.Errorf("ignoring the table %s: %w", filePath(folder, c), cause)
	}
	return fmt.Errorf("ignoring the damaged table %s: %w", filePath(folder, c), cause)
}

func (t *table) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&t.cells[0])), len(t.cells))
}

func encode(c class, t *table) ([]byte, error) {
	var file bytes.Buffer
	// Higher levels take longer than solving the table does.
	packer, err := gzip.NewWriterLevel(&file, 2)
	if err != nil {
		return nil, err
	}
	_, headerErr := packer.Write(header(c))
	_, tableErr := packer.Write(t.bytes())
	if err := errors.Join(headerErr, tableErr, packer.Close()); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// loader is the job that reads a table's file.
type loader struct {
	file     *os.File
	unpacker *gzip.Reader
	table    *table
	filled   int
}

func newLoader(folder string, c class) (*loader, error) {
	file, err := os.Open(filePath(folder, c))
	if err != nil {
		return nil, err
	}
	l := &loader{file: file}
	found := make([]byte, len(header(c)))
	if l.unpacker, err = gzip.NewReader(file); err == nil {
		_, err = io.ReadFull(l.unpacker, found)
	}
	if err == nil && !bytes.Equal(found, header(c)) {
		err = fmt.Errorf("it begins with %q, not %q", found, header(c))
		number, _, _ := strings.Cut(strings.TrimPrefix(string(found), magic), " ")
		if version, _ := strconv.Atoi(number); version > format {
			err = errLaterFormat
		}
	}
	if err != nil {
		l.close()
		return nil, err
	}
	l.table = newTable(c)
	return l, nil
}

// loadBytes makes a step about as long as a solver's.
const loadBytes = 1 << 13

func (l *loader) step() (*table, error) {
	read, err := io.ReadFull(l.unpacker, l.table.bytes()[l.filled:min(l.filled+loadBytes, len(l.table.cells))])
	if l.filled += read; err != nil || l.filled < len(l.table.cells) {
		return nil, err
	}
	// Only reading past the end makes gzip compare its checksum.
	switch _, err := io.ReadFull(l.unpacker, make([]byte, 1)); {
	case errors.Is(err, io.EOF):
		return l.table, nil
	case err == nil:
		return nil, errors.New("it is too long")
	default:
		return nil, err
	}
}

func (l *loader) close() { _ = l.file.Close() } // it was only read
