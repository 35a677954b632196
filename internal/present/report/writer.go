package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/present/report/prose"
	"darkchess/internal/present/report/typeset"
)

// writer sets the blocks of the prose, and numbers them.
type writer struct {
	doc     *typeset.Document
	results *results

	section, subsection, figures, tables int
}

// write sets a block. Its error begins with the block's file and line.
func (w *writer) write(block prose.Block) error {
	var err error
	switch block.Kind {
	case prose.Section:
		w.section, w.subsection = w.section+1, 0
		w.heading(1, fmt.Sprint(w.section), block)
	case prose.Subsection:
		if w.section == 0 {
			err = errors.New("a ## heading needs a # heading before it")
			break
		}
		w.subsection++
		w.heading(2, fmt.Sprintf("%d.%d", w.section, w.subsection), block)
	case prose.Paragraph:
		w.doc.Paragraph(block.Spans)
	case prose.Item:
		w.doc.Item(block.Spans)
	case prose.Listing:
		w.doc.Listing(block.Code)
	case prose.Directive:
		err = w.directive(block)
	}
	if err = cmp.Or(err, w.doc.Err()); err == nil {
		return nil
	}
	culprit := ""
	if missing, ok := errors.AsType[*typeset.MissingGlyphError](err); ok {
		culprit = string(missing.Char)
	}
	return fmt.Errorf("%s: %w", block.Place(culprit), err)
}

func (w *writer) heading(level int, number string, block prose.Block) {
	w.doc.Heading(level, append([]typeset.Span{{Text: number + "\u00a0\u00a0"}}, block.Spans...))
}

func (w *writer) directive(block prose.Block) error {
	set, known := map[string]func(name string, caption []typeset.Span) error{
		"figure": w.figure, "table": w.table, "boards": w.boards, "parameters": w.parameters,
	}[block.Verb]
	if !known {
		return fmt.Errorf("@%s is unknown: want @figure, @table, @boards or @parameters, or \\@ for a plain @", block.Verb)
	}
	return set(block.Name, block.Spans)
}

func (w *writer) figure(name string, caption []typeset.Span) error {
	s, err := w.results.get(name)
	if err != nil {
		return err
	}
	f, err := figure.New(s)
	if err == nil {
		w.doc.Picture(f, numbered("Figure", &w.figures, caption))
	}
	return err
}

func (w *writer) boards(name string, caption []typeset.Span) error {
	s, err := w.results.get(name)
	if err != nil {
		return err
	}
	if s.Match == nil || !finding.NewMatch(s, nil).HasBoards() {
		return fmt.Errorf("%s is not a match on 1 to %d boards", w.results.path(name), figure.MaxBoards)
	}
	f, err := figure.Boards(s.Match.Rows)
	if err != nil {
		return fmt.Errorf("%s: %w", w.results.path(name), err)
	}
	w.doc.Picture(f, numbered("Figure", &w.figures, caption))
	return nil
}

func (w *writer) table(name string, caption []typeset.Span) error {
	s, err := w.results.get(name)
	if err != nil {
		return err
	}
	t, err := finding.Table(s)
	if err == nil {
		w.doc.Table(t, numbered("Table", &w.tables, caption))
	}
	return err
}

// parameters sets a table of the agent's parameters under presets, which are
// separated by commas.
func (w *writer) parameters(presets string, caption []typeset.Span) error {
	t := typeset.Table{Header: []string{"flag"}, LastIsText: true}
	declared := new(player.Settings).Params()
	for _, p := range declared {
		t.Rows = append(t.Rows, []string{"--" + p.Name})
	}
	for name := range strings.SplitSeq(presets, ",") {
		settings, err := player.Preset(name)
		if err != nil {
			return err
		}
		t.Header = append(t.Header, name)
		for i, p := range settings.Params() {
			t.Rows[i] = append(t.Rows[i], p.String())
		}
	}
	t.Header = append(t.Header, "meaning")
	for i, p := range declared {
		t.Rows[i] = append(t.Rows[i], p.Help)
	}
	w.doc.Table(t, numbered("Table", &w.tables, caption))
	return nil
}

// numbered counts a figure or a table, and puts its number before its caption.
func numbered(kind string, counter *int, caption []typeset.Span) []typeset.Span {
	*counter++
	return append([]typeset.Span{{Text: fmt.Sprintf("%s %d. ", kind, *counter), Style: typeset.Bold}}, caption...)
}
