package sheet

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const awkward = `[my_bot] 100% R&D --c=$1 #{2} ^^5c ~<|>"'\input` + "`"

var sample = Sheet{
	Conditions: []string{"A: two\nlines \\end{document}"},
	Played:     2, Planned: 4, Unfinished: true,
	Tables: []Table{
		{Title: "Ratings:", Columns: []string{"engine", "Elo", "W-D-L", "95% interval"}, Notes: []string{"A note."}, Rows: [][]string{
			{awkward, "-12.5", "3-1-0", "[-40, +16]"},
			{"*star -1", "+3", "0-1-3", "-"},
		}},
		{Notes: []string{"Only a note."}},
		{Columns: []string{"name"}, Rows: [][]string{{"=1+1"}}},
	},
}

func written(t *testing.T, format string) string {
	t.Helper()
	var text strings.Builder
	if err := Formats[format](sample, &text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestInLaTeXAUsersTextStaysText(t *testing.T) {
	const want = `% "A: two\nlines \\end{document}"
% Unfinished: 2 games played, of at most 4.

% Ratings:
\begin{tabular}{lrrr}
\toprule
engine & Elo & W-D-L & 95\% interval \\
\midrule
{[}my\_bot] 100\% R\&D -\kern0pt{}-c=\$1 \#\{2\} \textasciicircum{}\textasciicircum{}5c \textasciitilde{}\textless{}\textbar{}\textgreater{}` +
		`\texttt{\char34}\textquotesingle{}\textbackslash{}input\textasciigrave{} & $-$12.5 & 3-1-0 & {[}$-$40, +16] \\
{*}star -1 & +3 & 0-1-3 & - \\
\bottomrule
\end{tabular}
% A note.

% Only a note.

\begin{tabular}{l}
\toprule
name \\
\midrule
=1+1 \\
\bottomrule
\end{tabular}
`
	if got := written(t, "latex"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheLaTeXCompiles(t *testing.T) {
	if exec.Command("kpsewhich", "booktabs.sty", "article.cls").Run() != nil {
		t.Skip("needs LaTeX with booktabs")
	}
	folder := t.TempDir()
	document := "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n" + written(t, "latex") + "\\end{document}\n"
	if err := os.WriteFile(filepath.Join(folder, "paper.tex"), []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	latex := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	latex.Dir = folder
	if log, err := latex.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestInCSVNumbersStayNumbersAndNoCellIsAFormula(t *testing.T) {
	want := "engine,Elo,W-D-L,95% interval\n" +
		`"` + strings.ReplaceAll(awkward, `"`, `""`) + `",-12.5,3-1-0,"[-40, +16]"` + "\n" +
		"*star -1,+3,0-1-3,\n\nname\n'=1+1\n"
	if got := written(t, "table-csv"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
