package sheet

import (
	"io"
	"regexp"
	"strings"

	"darkchess/internal/base/printable"
)

// WriteLaTeX writes each table as a tabular for the package booktabs. The caption is the
// author's to write, so the conditions, titles and notes become comments.
func (s Sheet) WriteLaTeX(w io.Writer) error {
	var text strings.Builder
	comment(&text, s.Conditions...)
	comment(&text, s.progress()...)
	for _, table := range s.Tables {
		text.WriteByte('\n')
		if table.Title != "" {
			comment(&text, table.Title)
		}
		if len(table.Columns) > 0 {
			table.writeTabular(&text)
		}
		comment(&text, table.Notes...)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func comment(text *strings.Builder, lines ...string) {
	for _, line := range lines {
		text.WriteString("% " + plain(line) + "\n")
	}
}

// plain returns a user's text on one line of valid UTF-8.
func plain(text string) string { return printable.Text(strings.ToValidUTF8(text, "\uFFFD")) }

// figures matches a cell such as "-12 [-40, +16]" or "3-1-0", unlike a name.
var figures = regexp.MustCompile(`^[-+<\[\d][-+\d.,%\[\]() ]*(ms|s|MB|or more|or less)?$`)

func (t Table) writeTabular(text *strings.Builder) {
	alignment := []byte(strings.Repeat("r", len(t.Columns)))
	for _, row := range t.Rows {
		for i, cell := range row {
			if cell != "" && !figures.MatchString(cell) {
				alignment[i] = 'l'
			}
		}
	}
	text.WriteString(`\begin{tabular}{` + string(alignment) + "}\n\\toprule\n" + latexRow(t.Columns) + "\\midrule\n")
	for _, row := range t.Rows {
		text.WriteString(latexRow(row))
	}
	text.WriteString("\\bottomrule\n\\end{tabular}\n")
}

var (
	// escapes suit any font encoding. A bracket or a star that begins a row would be read as an option of the last.
	escapes = strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
		`"`, `\texttt{\char34}`, `'`, `\textquotesingle{}`, "`", `\textasciigrave{}`, `[`, `{[}`, `*`, `{*}`)
	// ligature finds characters that TeX would join, as it would the hyphens of a flag.
	ligature = regexp.MustCompile(`[-,]{2,}`)
	minus    = regexp.MustCompile(`(^|[ (}])-(\d)`)
)

func latexRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = ligature.ReplaceAllStringFunc(escapes.Replace(plain(cell)), func(run string) string {
			return strings.Join(strings.Split(run, ""), `\kern0pt{}`)
		})
		if figures.MatchString(cell) {
			escaped[i] = minus.ReplaceAllString(escaped[i], `$1$$-$$$2`)
		}
	}
	return strings.Join(escaped, " & ") + ` \\` + "\n"
}
