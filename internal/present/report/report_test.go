package report

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"darkchess/internal/chess/deal"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/results/summary"
)

// project returns options for the real prose over some invented results.
func project(t *testing.T, summaries ...summary.Summary) Options {
	t.Helper()
	dir := t.TempDir()
	o := Options{
		Results: filepath.Join(dir, "results"), Prose: "../../../report", Plots: filepath.Join(dir, "plots"),
		Out: filepath.Join(dir, "report.pdf"), Warnings: io.Discard,
	}
	for _, s := range summaries {
		if err := summary.Write(filepath.Join(o.Results, s.Name+".json"), s); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func composed(t *testing.T, o Options) []byte {
	t.Helper()
	results, err := readResults(o)
	if err != nil {
		t.Fatal(err)
	}
	pdf, err := compose(o, results)
	if err != nil {
		t.Fatal(err)
	}
	return pdf
}

// textOf returns the strings that a PDF's pages show, joined by spaces.
func textOf(pdf []byte) string {
	shown := regexp.MustCompile(`Td \(((?:[^\\)]|\\.)*)\) Tj`)
	unescape := strings.NewReplacer(`\\`, `\`, `\(`, "(", `\)`, ")", `\r`, "\r")
	var units []uint16
	for _, stream := range bytes.Split(pdf, []byte(">>\nstream\n")) {
		inflated, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			continue
		}
		page, _ := io.ReadAll(inflated)
		if !bytes.Contains(page, []byte(") Tj")) {
			continue
		}
		for _, found := range shown.FindAllSubmatch(page, -1) {
			for text := []byte(unescape.Replace(string(found[1])) + "\x00 "); len(text) > 1; text = text[2:] {
				units = append(units, binary.BigEndian.Uint16(text))
			}
		}
	}
	return string(utf16.Decode(units))
}

func TestTheReportIsSmallRepeatableAndFollowsItsData(t *testing.T) {
	o := project(t, sample.Results()...)
	o.Author, o.Preset = "Zoë (b00000000)", classic
	for seed := range uint64(10) {
		o.StandIns = append(o.StandIns, deal.Random(seed))
	}
	pdf := composed(t, o)
	if len(pdf) > 900_000 {
		t.Errorf("the PDF has %d bytes", len(pdf))
	}
	if pages := bytes.Count(pdf, []byte("/Type /Page\n")); pages < 5 || pages > 10 {
		t.Errorf("the PDF has %d pages", pages)
	}
	if !bytes.Equal(pdf, composed(t, o)) {
		t.Error("two builds differ")
	}
	text := textOf(pdf)
	for _, want := range []string{DefaultTitle, o.Author, "stand-in", "14-3-3", "highest at c\u00a0=\u00a00.2", "10,000 playouts a ply", "red to move"} {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q", want)
		}
	}

	other := project(t, append(sample.Results(), sample.Sweep("c", []float64{9, 15}, sample.Axis("c", "1 3", "1")))...)
	other.Preset = classic
	if text := textOf(composed(t, other)); strings.Contains(text, "stand-in") || strings.Contains(text, "at c\u00a0=\u00a00.2") || !strings.Contains(text, "highest at c\u00a0=\u00a03") {
		t.Error("the report on other boards and another sweep keeps the old claims")
	}
}

func TestBuildDrawsEverySummaryAndWarnsOfOtherFiles(t *testing.T) {
	o := project(t, sample.SPRT())
	var warnings strings.Builder
	o.Prose, o.Warnings = t.TempDir(), &warnings
	write(t, o.Prose, "2.md", "second")
	write(t, o.Prose, "1.TXT", "first")
	write(t, o.Prose, "1.txt~", "{{a backup")
	write(t, o.Results, "torn.json", "{")
	if err := Build(o); err != nil {
		t.Fatal(err)
	}
	if pdf, _ := os.ReadFile(o.Out); !strings.Contains(textOf(pdf), "first second") {
		t.Errorf("the PDF says %q", textOf(pdf))
	}
	if plots, _ := filepath.Glob(filepath.Join(o.Plots, "sprt.*")); len(plots) != 3 {
		t.Errorf("plots: %q", plots)
	}
	if !strings.Contains(warnings.String(), "torn.json") {
		t.Errorf("warnings: %q", &warnings)
	}
}

func TestErrorsSayWhatToDoAndLeaveTheOldReport(t *testing.T) {
	o := project(t, sample.SPRT(), sample.Match("deals", 31, 10))
	o.Prose = t.TempDir()
	write(t, o.Results, "rave.json", "{")
	write(t, filepath.Dir(o.Out), "report.pdf", "old")
	for _, test := range []struct{ prose, author, want string }{
		{"\n{{match \"bench\"}}", "", "a.txt:2: .*bench.json is missing; `make bench report` makes it"},
		{"@figure c", "", "a.txt:1: .*c.json is missing; `make studies`"},
		{"@table rave", "", "rave.json is not a summary.*`make studies`"},
		{`{{sweep "sprt"}}`, "", "sprt.json is of the kind sprt, not sweep"},
		{"@boards deals", "", "deals.json is not a match on 1 to 30 boards"},
		{"@chart sprt", "", "a.txt:1: @chart is unknown"},
		{"@plot sprt,deals", "", "only sweeps and ablations share a figure"},
		{"@caption t Words\n\nno table", "", "a.txt:1: a Markdown table must follow"},
		{`{{figure "sprt"}}`, "", "a.txt:1: the report has no figure of sprt"},
		{"@parameters fast", "", `a.txt:1: "fast" is not a preset`},
		{"## early", "", "a.txt:1: a ## heading needs"},
		{"a\nb\n暗棋", "", "a.txt:3: .*'暗'.*--font"},
		{"a", "姓名", "title or author: .*'姓'.*--font"},
		{"", "", "no .md or .txt file with text"},
	} {
		write(t, o.Prose, "a.txt", test.prose)
		o.Author = test.author
		if err := Build(o); err == nil || !regexp.MustCompile(test.want).MatchString(err.Error()) {
			t.Errorf("%q gives %v; want %s", test.prose, err, test.want)
		}
	}
	if pdf, _ := os.ReadFile(o.Out); string(pdf) != "old" {
		t.Error("a failed build replaced the report")
	}
}
