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
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/printable"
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
	// Preset names the agent that the report describes. Empty means the default.
	Preset string
	// Remade is how long the author took to remake the agent's learned files, or zero if they came with the project.
	Remade time.Duration
	// Font, if not empty, is a font file for characters such as Chinese ones.
	Font string
	// StandIns holds the project's own boards.
	StandIns []cdc.Position
	// AgentBuild is the digest of the agent that the author hands in, or empty if it is not known.
	AgentBuild string
	// Warnings hears of results that were left out, and of those that are not the author's.
	Warnings io.Writer
}

// Build writes the PDF and draws every summary. If the text or the results
// are at fault, it writes nothing.
func Build(o Options) error {
	results, err := readResults(o)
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
	if o.Author != "" {
		for _, warning := range Warnings(pdf, o.AgentBuild) {
			fmt.Fprintln(o.Warnings, "warning:", warning)
		}
	}
	for _, s := range results.all {
		if !results.isUsed[s.Name] && results.isOfPreset(s) {
			fmt.Fprintln(o.Warnings, "left out: no section uses", printable.Text(results.path(s.Name)))
		}
		if err := figure.Draw(s, filepath.Join(o.Plots, s.Name)); err != nil {
			return err
		}
	}
	return atomicfile.Write(o.Out, pdf)
}

// CheckOutputs refuses a PDF or plots that [Build] must not write.
func CheckOutputs(o Options) error {
	results, err := readResults(o)
	if err != nil {
		return err
	}
	inputs, _ := filepath.Glob(filepath.Join(o.Prose, "*")) // any that this misses are of another kind
	outputs := []output.File{{Path: o.Out, Kind: output.Report}}
	for _, s := range results.all {
		inputs, outputs = append(inputs, results.path(s.Name)), append(outputs, figure.Outputs(filepath.Join(o.Plots, s.Name))...)
	}
	return output.Check(append(inputs, o.Font), outputs...)
}

// CheckTitle tries the font on the title and the author, which needs no results.
func CheckTitle(o Options) error {
	_, err := newDocument(o)
	return explainMissingGlyph(err)
}

func newDocument(o Options) (*typeset.Document, error) {
	fonts, err := typeset.LoadFonts(o.Font)
	if err != nil {
		return nil, err
	}
	doc := typeset.New(fonts, prose.Visible(cmp.Or(o.Title, DefaultTitle)), prose.Visible(o.Author))
	if err := doc.Err(); err != nil {
		return nil, fmt.Errorf("the title or author: %w", err)
	}
	return doc, nil
}

func compose(o Options, results *results) ([]byte, error) {
	doc, err := newDocument(o)
	if err != nil {
		return nil, err
	}
	// A first reading finds the figures' numbers and the results in use, which the text may name before it comes to them.
	blocks, err := prose.ReadDir(o.Prose, results.funcs(nil))
	if err != nil {
		return nil, err
	}
	for _, block := range blocks {
		_, _ = results.sources(block.Verb, block.Name) // the writer reports an error, with its line
	}
	numbers, _ := number(blocks)
	if blocks, err = prose.ReadDir(o.Prose, results.funcs(numbers)); err != nil {
		return nil, err
	}
	doc.SetKeywords(keywords(results.Preset, results.used()))
	if err := (&writer{doc: doc, results: results, notice: results.standard.notice(results.used())}).writeAll(blocks); err != nil {
		return nil, err
	}
	return doc.Bytes()
}

func explainMissingGlyph(err error) error {
	if _, missing := errors.AsType[*typeset.MissingGlyphError](err); !missing {
		return err
	}
	return fmt.Errorf("%w. Name a .ttf, .otf or .ttc file that has it with --font (or FONT= for make report). "+
		"For Chinese, `fc-list :lang=zh-tw file` lists those installed, and Debian and Ubuntu have the package fonts-wqy-microhei", err)
}
