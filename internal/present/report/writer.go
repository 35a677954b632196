package report

import (
	"cmp"
	"errors"
	"fmt"

	"darkchess/internal/present/report/prose"
	"darkchess/internal/present/report/typeset"
)

// writer sets the blocks of the prose.
type writer struct {
	doc     *typeset.Document
	results *results

	section, subsection int
	// caption waits for the table that is the next block.
	caption []typeset.Span
	// notice explains the marks beside results. It waits for the end of the opening.
	notice string
}

func (w *writer) writeAll(blocks []prose.Block) error {
	_, labels := number(blocks)
	for i, block := range blocks {
		if block.Verb == "caption" && (i+1 == len(blocks) || blocks[i+1].Kind != prose.Table) {
			return fmt.Errorf("%s: a Markdown table must follow @caption", block.Place(""))
		}
		if block.Kind == prose.Section && i > 0 {
			w.writeNotice()
		}
		if err := w.write(block, labels[i]); err != nil {
			return err
		}
	}
	w.writeNotice()
	return nil
}

func (w *writer) writeNotice() {
	if w.notice != "" {
		w.doc.Notice([]typeset.Span{{Text: w.notice}})
	}
	w.notice = ""
}

// write sets a block. Its error begins with the block's file and line.
func (w *writer) write(block prose.Block, label string) error {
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
		w.doc.Item(block.Marker, block.Depth, block.Spans)
	case prose.Listing:
		w.doc.Listing(block.Code)
	case prose.Table:
		w.doc.Table(block.Table, w.caption)
		w.caption = nil
	case prose.Directive:
		err = w.directive(block.Verb, block.Name, append([]typeset.Span{{Text: label + ". ", Style: typeset.Bold}}, block.Spans...))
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
