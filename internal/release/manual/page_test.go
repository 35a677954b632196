package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var project, _ = filepath.Abs("../../..")

// A page is a Markdown file, taken apart.
type page struct {
	// path starts at the project's folder.
	path           string
	code           []code
	links, anchors []string
}

// code is a block of it, or a span within a sentence.
type code struct {
	text, language string
	inline         bool
}

// readManual returns the pages that describe today's programs.
func readManual(t *testing.T) (pages []page) {
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/*/README.md"} {
		paths, _ := filepath.Glob(filepath.Join(project, pattern))
		if len(paths) == 0 {
			t.Fatal("no page matches", pattern)
		}
		for _, path := range paths {
			pages = append(pages, readPage(t, strings.TrimPrefix(path, project+string(filepath.Separator))))
		}
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	source, err := os.ReadFile(filepath.Join(project, path))
	if err != nil {
		t.Fatal(err)
	}
	return parsePage(path, source)
}

func parsePage(path string, source []byte) page {
	p := page{path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	walk(document, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			p.code = append(p.code, code{text: string(node.Lines().Value(source)), language: string(node.Language(source))})
		case *ast.CodeBlock:
			p.code = append(p.code, code{text: string(node.Lines().Value(source))})
		case *ast.CodeSpan:
			p.code = append(p.code, code{text: wordsOf(node, source), inline: true})
		case *ast.Heading:
			p.anchors = append(p.anchors, anchorOf(wordsOf(node, source)))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		}
	})
	return p
}

func walk(top ast.Node, visit func(ast.Node)) {
	visit(top)
	for child := top.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

func wordsOf(top ast.Node, source []byte) (words string) {
	walk(top, func(node ast.Node) {
		if part, is := node.(*ast.Text); is {
			words += string(part.Value(source))
		}
	})
	return strings.ReplaceAll(words, "\n", " ")
}

var punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchorOf names a heading as GitHub does.
func anchorOf(heading string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
