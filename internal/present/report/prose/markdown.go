package prose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"darkchess/internal/present/report/typeset"
)

// directiveParser lets a line that begins with @ start a paragraph of its own.
type directiveParser struct{ parser.BlockParser }

func (directiveParser) Trigger() []byte             { return []byte{'@'} }
func (directiveParser) CanInterruptParagraph() bool { return true }

// markdown is CommonMark with tables and directives. A directive is tried just before a plain paragraph, which has priority 1000.
var markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(
	parser.WithBlockParsers(util.Prioritized(directiveParser{parser.NewParagraphParser()}, 999)))).Parser()

// converter turns the syntax tree of one file into blocks.
type converter struct {
	expansion
	source []byte
	// starts has the offset in source of each line.
	starts []int
	blocks []Block
	// marker waits for the first paragraph of a list's item.
	marker string
}

func parseMarkdown(e expansion) ([]Block, error) {
	c := converter{expansion: e}
	for i, l := range e.lines {
		c.starts, c.source = append(c.starts, len(c.source)), append(c.source, l.text+"\n"...)
		c.lines[i].text = e.restore(l.text)
	}
	err := c.addChildren(markdown.Parse(text.NewReader(c.source)), 0)
	return c.blocks, err
}

func (c *converter) addChildren(parent ast.Node, depth int) error {
	list, isList := parent.(*ast.List)
	for i, node := 0, parent.FirstChild(); node != nil; i, node = i+1, node.NextSibling() {
		if isList {
			if c.marker = "•"; list.IsOrdered() {
				c.marker = fmt.Sprint(list.Start+i, ".")
			}
		}
		if err := c.add(node, depth); err != nil {
			return err
		}
	}
	if isList { // its last item may have been empty
		c.marker = ""
	}
	return nil
}

func (c *converter) add(node ast.Node, depth int) (err error) {
	block := Block{lines: c.linesOf(node)}
	switch node := node.(type) {
	case *ast.List, *ast.Blockquote:
		return c.addChildren(node, depth+1)
	case *ast.Heading:
		block.Kind = Section + Kind(min(node.Level-1, 1))
		block.Spans, err = c.spans(node)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		block.Kind = Listing
		for l := range strings.Lines(string(node.Lines().Value(c.source))) {
			block.Code = append(block.Code, strings.TrimRight(c.restore(l), " \t\n"))
		}
	case *ast.HTMLBlock:
		if node.HTMLBlockType == ast.HTMLBlockType2 { // a comment
			return nil
		}
		err = errors.New(`the report takes no HTML; write \< for a plain <`)
	case *tables.Table:
		block.Kind = Table
		block.Table, err = c.table(node)
	case *ast.Paragraph, *ast.TextBlock:
		err = c.readParagraph(node, depth, &block)
	default:
		return c.addChildren(node, depth)
	}
	switch {
	case block.lines == nil: // an empty heading or listing
	case err != nil:
		return fmt.Errorf("%s: %w", block.Place(""), err)
	default:
		c.blocks = append(c.blocks, block)
	}
	return nil
}

var directiveWords = regexp.MustCompile(`^@(\S*)\s*(\S*)\s*`)

func (c *converter) readParagraph(node ast.Node, depth int, block *Block) (err error) {
	if block.Spans, err = c.markedSpans(node); err != nil || len(block.Spans) == 0 {
		return err
	}
	if words := directiveWords.FindStringSubmatch(block.Spans[0].Text); words != nil && c.source[node.Lines().At(0).Start] == '@' {
		block.Kind, block.Verb, block.Name = Directive, c.restore(words[1]), c.restore(words[2])
		if block.Name == "" {
			return errors.New("@" + block.Verb + ` needs a name after it, as in @figure c; write \@ for a plain @`)
		}
		block.Spans[0].Text = block.Spans[0].Text[len(words[0]):]
	} else if depth > 0 {
		block.Kind, block.Depth, block.Marker, c.marker = Item, depth, c.marker, ""
	}
	block.Spans = c.restoreSpans(block.Spans)
	return nil
}

func (c *converter) table(node *tables.Table) (t typeset.Table, err error) {
	for _, alignment := range node.Alignments {
		t.AlignRight = append(t.AlignRight, alignment == tables.AlignRight)
	}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells typeset.Row
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			spans, err := c.spans(cell)
			if err != nil {
				return t, err
			}
			cells = append(cells, spans)
		}
		if row == node.FirstChild() {
			t.Header = cells
		} else {
			t.Rows = append(t.Rows, cells)
		}
	}
	return t, nil
}

// linesOf returns the lines that a block's text comes from.
func (c *converter) linesOf(node ast.Node) (lines []line) {
	for i := range node.Lines().Len() {
		after, _ := slices.BinarySearch(c.starts, node.Lines().At(i).Start+1)
		lines = append(lines, c.lines[after-1])
	}
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		lines = append(lines, c.linesOf(child)...)
	}
	return lines
}
