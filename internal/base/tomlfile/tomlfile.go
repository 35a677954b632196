// Package tomlfile reads the TOML files that people write in place of flags.
package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"darkchess/internal/base/textfile"
)

// MaxMB is the size of the largest file.
const MaxMB = 1

// An Entry is one "key = value" of a file, with the value as the text
// that a flag would be given, so that files and flags share their checks.
type Entry struct {
	Line         int
	Section, Key string
	// Values holds the value, or an array's elements.
	Values []string
}

// Read returns a file's entries in the order written. The file may name its
// layout's version under the key "format", which is refused unless it is the one given.
func Read(path, format string) ([]Entry, error) {
	entries, err := readEntries(path)
	at := slices.IndexFunc(entries, func(e Entry) bool { return e.Section == "" && e.Key == "format" })
	if err != nil || at < 0 {
		return entries, err
	}
	if found := strings.Join(entries[at].Values, ","); found != format {
		return nil, fmt.Errorf("%s:%d: the file has format %q, and this program reads only format %s", path, entries[at].Line, found, format)
	}
	return slices.Delete(entries, at, at+1), nil
}

func readEntries(path string) ([]Entry, error) {
	source, err := textfile.ReadFile(path, MaxMB)
	if err != nil {
		return nil, err
	}
	text := []byte(source)
	// The decoder checks all of TOML's rules; only the parser gives lines and order.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		if decodeErr := new(toml.DecodeError); errors.As(err, &decodeErr) {
			line, _ := decodeErr.Position()
			return nil, fmt.Errorf("%s:%d: %w (the file is TOML, with text and times in plain quotes, as in time = \"50ms\")", path, line, err)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var (
		w       flattener
		section []string
	)
	w.parser.Reset(text)
	for w.parser.NextExpression() {
		node := w.parser.Expression()
		if node.Kind != unstable.KeyValue {
			section, _ = w.key(node)
		} else if err := w.keyValue(section, node); err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
	}
	return w.entries, w.parser.Error()
}

// A flattener turns TOML's tables, inline tables and dotted keys into entries.
type flattener struct {
	parser  unstable.Parser
	entries []Entry
}

func (w *flattener) key(node *unstable.Node) (parts []string, line int) {
	for it := node.Key(); it.Next(); {
		parts = append(parts, string(it.Node().Data))
		line = w.parser.Shape(it.Node().Raw).Start.Line
	}
	return parts, line
}

func (w *flattener) keyValue(section []string, node *unstable.Node) error {
	parts, line := w.key(node)
	path := slices.Concat(section, parts)
	e := Entry{Line: line, Section: strings.Join(path[:len(path)-1], "."), Key: path[len(path)-1]}
	elements := []*unstable.Node{node.Value()}
	switch node.Value().Kind {
	case unstable.InlineTable:
		for it := node.Value().Children(); it.Next(); {
			if err := w.keyValue(path, it.Node()); err != nil {
				return err
			}
		}
		return nil
	case unstable.Array:
		elements = nil
		for it := node.Value().Children(); it.Next(); {
			elements = append(elements, it.Node())
		}
	}
	for _, element := range elements {
		text := string(element.Data)
		switch element.Kind {
		case unstable.Array, unstable.InlineTable:
			return fmt.Errorf("%d: %s must be a value or a flat list of values", line, e.Key)
		case unstable.Integer:
			if n, err := strconv.ParseInt(text, 0, 64); err == nil {
				text = strconv.FormatInt(n, 10)
			}
		case unstable.Float:
			text = strings.ReplaceAll(text, "_", "")
		}
		e.Values = append(e.Values, text)
	}
	w.entries = append(w.entries, e)
	return nil
}
