package prose

import (
	"bufio"
	"errors"
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"

	"darkchess/internal/present/report/typeset"
)

// spans returns a block's text in its styles. The innermost one shows.
func (c *converter) spans(block ast.Node) ([]typeset.Span, error) {
	spans, err := c.markedSpans(block)
	return c.restoreSpans(spans), err
}

func (c *converter) restoreSpans(spans []typeset.Span) []typeset.Span {
	for i := range spans {
		spans[i].Text = c.restore(spans[i].Text)
	}
	return slices.DeleteFunc(spans, func(s typeset.Span) bool { return s.Text == "" })
}

// markedSpans is spans with the computed values still to be put in.
func (c *converter) markedSpans(block ast.Node) ([]typeset.Span, error) {
	r := spanReader{source: c.source}
	err := r.readChildren(block, typeset.Plain)
	return r.spans, err
}

type spanReader struct {
	source []byte
	spans  []typeset.Span
	// broken says that a line ended after the last text.
	broken bool
}

func (r *spanReader) readChildren(parent ast.Node, style typeset.Style) error {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if err := r.read(node, style); err != nil {
			return err
		}
	}
	return nil
}

func (r *spanReader) read(node ast.Node, style typeset.Style) error {
	switch node := node.(type) {
	case *ast.Text:
		value := string(node.Value(r.source))
		if !node.IsRaw() {
			value = resolve(node.Value(r.source))
		}
		r.add(strings.ReplaceAll(value, "\n", " "), style)
		if r.broken = r.broken || node.SoftLineBreak(); node.HardLineBreak() {
			r.broken = false
			r.add(typeset.LineBreak, style)
		}
	case *ast.AutoLink:
		r.add(string(node.Label(r.source)), style)
	case *ast.RawHTML: // what looks like a tag is as likely a placeholder, such as <id>
		if tag := string(node.Segments.Value(r.source)); !strings.HasPrefix(tag, "<!--") {
			r.add(strings.ReplaceAll(tag, "\n", " "), style)
		}
	case *ast.CodeSpan:
		style = typeset.Code
	case *ast.Emphasis:
		if style = typeset.Italic; node.Level > 1 {
			style = typeset.Bold
		}
	case *ast.Link: // on paper, an address has to be written out
		defer r.add(" ("+resolve(node.Destination)+")", style)
	case *ast.Image:
		return errors.New("the report takes no image: @plot and @figure draw a summary")
	}
	return r.readChildren(node, style)
}

// resolve has goldmark turn escapes and entities into their characters. It does that only on the way to HTML.
func resolve(text []byte) string {
	var escaped strings.Builder
	w := bufio.NewWriter(&escaped)
	goldmarkhtml.DefaultWriter.Write(w, text)
	_ = w.Flush() // a strings.Builder cannot fail
	return html.UnescapeString(escaped.String())
}

func (r *spanReader) add(text string, style typeset.Style) {
	if text == "" {
		return
	}
	// Chinese runs on over a line break without a space.
	if first, _ := utf8.DecodeRuneInString(text); r.broken && !unicode.Is(unicode.Han, first) {
		text = " " + text
	}
	if last := len(r.spans) - 1; last >= 0 && r.spans[last].Style == style {
		r.spans[last].Text += text
	} else {
		r.spans = append(r.spans, typeset.Span{Text: text, Style: style})
	}
	r.broken = false
}
