package study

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

const maxFileMB = 1

// An entry is one "key = value" of a study file, with the value as the text
// that a flag would be given, so that files and flags share their checks.
type entry struct {
	line         int
	section, key string
	// values holds the value, or an array's elements.
	values []string
}

// readEntries returns a TOML file's entries in the order written.
func readEntries(path string) ([]entry, error) {
	source, err := textfile.ReadFile(path, maxFileMB)
	if err != nil {
		return nil, err
	}
	text := []byte(source)
	// The decoder checks all of TOML's rules; only the parser gives lines and order.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := decodeErr.Position()
			return nil, fmt.Errorf("%s:%d: %w (a study file is TOML, with text and times in plain quotes, as in time = \"50ms\")", path, line, err)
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
	entries []entry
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
	e := entry{line: line, section: strings.Join(path[:len(path)-1], "."), key: path[len(path)-1]}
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
			return fmt.Errorf("%d: %s must be a value or a flat list of values", line, e.key)
		case unstable.Integer:
			if n, err := strconv.ParseInt(text, 0, 64); err == nil {
				text = strconv.FormatInt(n, 10)
			}
		case unstable.Float:
			text = strings.ReplaceAll(text, "_", "")
		}
		e.values = append(e.values, text)
	}
	w.entries = append(w.entries, e)
	return nil
}
