// Package prose reads the report's text files: Markdown, filled in by text/template.
// docs/report.md describes what it adds to both.
package prose

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"darkchess/internal/base/textfile"
)

const maxFileMB = 1

// ReadDir returns the blocks of a folder's .md and .txt files, in the order of their names.
func ReadDir(dir string, funcs template.FuncMap) ([]Block, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("reading the report's text: %w", err)
	}
	var all []Block
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !slices.Contains([]string{".md", ".txt"}, strings.ToLower(filepath.Ext(name))) || strings.HasPrefix(name, ".") {
			continue
		}
		blocks, err := readFile(filepath.Join(dir, name), funcs)
		if err != nil {
			return nil, err
		}
		all = append(all, blocks...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no .md or .txt file with text for the report", dir)
	}
	return all, nil
}

func readFile(path string, funcs template.FuncMap) ([]Block, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	return Read(path, file, funcs)
}

// Read returns the blocks of one file. Its errors begin with name and a line.
func Read(name string, r io.Reader, funcs template.FuncMap) ([]Block, error) {
	source, err := textfile.Read(name, r, maxFileMB)
	if err != nil {
		return nil, err
	}
	visible := strings.Split(source, "\n")
	for i, line := range visible {
		visible[i] = Visible(line)
	}
	expanded, err := expand(name, strings.Join(visible, "\n"), funcs)
	if err != nil {
		return nil, err
	}
	return parseMarkdown(expanded)
}

// Visible returns text as one line, with accents joined to their letters and
// without the characters that leave no mark.
func Visible(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\u00a0':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, text))
}
