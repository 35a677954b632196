// Package report builds report.pdf and the plots from the summaries in results/.
//
// Package prose reads the text, finding computes what it claims, and typeset
// lays out the pages; this package joins the three.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/prose"
	"darkchess/internal/present/report/typeset"
)

// DefaultTitle stands in for an empty title.
const DefaultTitle = "Monte-Carlo Tree Search for Chinese Dark Chess"

// Options say what to build, and from what.
type Options struct {
	// Results and Prose are the folders read, and Plots the one written.
	Results, Prose, Plots string
	// Out is the path of the PDF.
	Out           string
	Title, Author string
	// Font, if not empty, is a font file for characters such as Chinese ones.
	Font string
	// Bundled holds the project's own boards, which the report calls stand-ins.
	Bundled []cdc.Position
	// Warnings hears of files among the results that were left out.
	Warnings io.Writer
}

// Build writes the PDF and draws every summary. If the text or the results
// are at fault, it writes nothing.
func Build(o Options) error {
	results, err := readResults(o.Results, o.Bundled)
	if err != nil {
		return err
	}
	pdf, err := compose(o, results)
	if err != nil {
		return explainMissingGlyph(err)
	}
	for _, name := range slices.Sorted(maps.Keys(results.unreadable)) {
		fmt.Fprintln(o.Warnings, "left out:", results.unreadable[name])
	}
	for _, s := range results.all {
		if err := figure.Draw(s, filepath.Join(o.Plots, s.Name)); err != nil {
			return err
		}
	}
	return atomicfile.Write(o.Out, pdf)
}

func compose(o Options, results *results) ([]byte, error) {
	fonts, err := typeset.LoadFonts(o.Font)
	if err != nil {
		return nil, err
	}
	w := writer{doc: typeset.New(fonts, prose.Visible(cmp.Or(o.Title, DefaultTitle)), prose.Visible(o.Author)), results: results}
	if err := w.doc.Err(); err != nil {
		return nil, fmt.Errorf("the title or author: %w", err)
	}
	blocks, err := prose.ReadDir(o.Prose, results.funcs())
	if err != nil {
		return nil, err
	}
	for _, block := range blocks {
		if err := w.write(block); err != nil {
			return nil, err
		}
	}
	return w.doc.Bytes()
}

func explainMissingGlyph(err error) error {
	if _, missing := errors.AsType[*typeset.MissingGlyphError](err); !missing {
		return err
	}
	return fmt.Errorf("%w. Name a .ttf, .otf or .ttc file that has it with --font (or FONT= for make report). "+
		"For Chinese, `fc-list :lang=zh-tw file` lists those installed, and Debian and Ubuntu have the package fonts-wqy-microhei", err)
}
