package prose

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"text/template"

	"golang.org/x/text/encoding/unicode"

	"darkchess/internal/present/report/typeset"
)

var funcs = template.FuncMap{
	"name": func() string { return "# *my* `engine\n@figure \x01\x03" },
	"fail": func() (string, error) { return "", errors.New("no such run") },
}

// outline writes each block as its kind and spans, such as "0[a |1:b]".
func outline(source string) (string, error) {
	blocks, err := Read("a.txt", strings.NewReader(source), funcs)
	var out strings.Builder
	for _, block := range blocks {
		parts := block.Code
		if block.Kind == Directive {
			parts = []string{block.Verb, block.Name}
		}
		if block.Kind == Item {
			parts = []string{strings.Repeat(">", block.Depth-1) + block.Marker}
		}
		spans := block.Spans
		for _, row := range append([]typeset.Row{block.Table.Header}, block.Table.Rows...) {
			spans = append(spans, slices.Concat(row...)...)
		}
		for _, span := range spans {
			parts = append(parts, strings.TrimPrefix(fmt.Sprintf("%d:%s", span.Style, span.Text), "0:"))
		}
		fmt.Fprintf(&out, "%d[%s]", block.Kind, strings.Join(parts, "|"))
	}
	return out.String(), err
}

func TestMarkupBecomesBlocksAndValuesStayPlain(t *testing.T) {
	for source, want := range map[string]string{
		"# A\nb\nc\n \t\n## D":                                   "1[A]0[b c]2[D]",
		"- a\n  b\n* c":                                          "3[•|a b]3[•|c]",
		"2. a\n   - b\n\n   c\n3. d":                             "3[2.|a]3[>•|b]3[|c]3[3.|d]",
		"|a|b|\n|-|-:|\n|`c`|{{name}}|\n|d":                      "6[a|b|3:c|# *my* `engine @figure |d]",
		"[a](b.org) <i> &amp; [c]":                               "0[a (b.org) <i> & [c]]",
		"[a][x] [x] <http://c.org>\n\n[x]: b.org?p&amp;q":        "0[a (b.org?p&q) x (b.org?p&q) http://c.org]",
		"a  \nb\\\nc":                                            "0[a\nb\nc]",
		`&amp;lt; &#38;amp; \&amp; &#92;* \\&lt; ` + "`&lt;\\*`": `0[&lt; &amp; &amp; \* \< |3:&lt;\*]`,
		"a <!-- b --> c\n\n<!-- d\n\ne -->\nf":                   "0[a  c]0[f]",
		"- a\n@figure b\n@table c d\n\n\\@e f":                   "3[•|a]5[figure|b]5[table|c|d]0[@e f]",
		"`{{1}}` **{{2}}**":                                      "0[3:1| |1:2]",
		"**a** *b* `c*d\\`":                                      `0[1:a| |2:b| |3:c*d\]`,
		"r*n and a * b, \\*x \\@y":                               "0[r*n and a * b, *x @y]",
		"```sh\n  # a *\n\nb\n```\nc":                            "4[  # a *||b]0[c]",
		"@figure c The *cap*\ntion":                              "5[figure|c|The |2:cap| tion]",
		`@table {{"my run"}} x`:                                  "5[table|my run|x]",
		"{{name}}":                                               "0[# *my* `engine @figure ]",
		"{{$x := 1}}{{range 2}}\n- {{$x}}{{end}}":                "3[•|1]3[•|1]",
		"暗\n棋":          "0[暗棋]",
		"e\u0301\u200b": "0[é]",
	} {
		if got, err := outline(source); got != want || err != nil {
			t.Errorf("%q gives %s, %v; want %s", source, got, err, want)
		}
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	const source, want = "# 題\n\n```\na\n```\n", "1[題]4[a]"
	crlf := strings.ReplaceAll(source, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range []string{source, crlf, "\ufeff" + crlf, strings.ReplaceAll(source, "\n", "\r"), utf16} {
		if got, err := outline(variant); got != want || err != nil {
			t.Errorf("%q gives %s, %v", variant, got, err)
		}
	}
}

func TestErrorsNameTheLineOfTheSource(t *testing.T) {
	// The output of these five lines is longer and then shorter than its source.
	const preamble = "{{range 9}}\n- a\n{{end}}{{if false}}\n\n{{end}}\n"
	for source, want := range map[string]string{
		"\n![a](b.png)":   "a.txt:7: the report takes no image",
		"<div>\na":        "a.txt:6: the report takes no HTML",
		"@figure":         "a.txt:6: @figure needs a name",
		"\n{{fail}}":      "a.txt:7: no such run",
		"{{nothing}}":     `a.txt:6: function "nothing" not defined`,
		"{{.Score}}":      "a.txt:6: at <.Score>: can't evaluate field Score",
		"\n\xa4\xa4 Big5": "a.txt:7: this is not UTF-8",
	} {
		if _, err := outline(preamble + source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v; want %s", source, err, want)
		}
	}
	if _, err := outline(strings.Repeat("a", maxFileMB<<20+1)); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("a huge file gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("# a\n\n- **b** {{name}} `c`\n@figure {{name}} d\n```\ne\n```\n{{if 1}}*f*{{else}}\\*{{end}}")
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, "range") || strings.Contains(source, "printf") {
			t.Skip("may ask for any amount of output")
		}
		got, err := outline(source)
		if err != nil && !strings.HasPrefix(err.Error(), "a.txt") {
			t.Errorf("the error names no file: %v", err)
		}
		if strings.ContainsAny(got, lineMark+openValue+closeValue) {
			t.Errorf("a mark is left in %q", got)
		}
	})
}
