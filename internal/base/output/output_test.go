package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheProjectsOwnFilesAreKnown(t *testing.T) {
	for pattern, want := range map[string]Kind{
		"results/c.json": Summary("sweep"), "results/ablation.json": Summary("ablation"), "plots/*.png": PNG, "plots/*.svg": SVG,
		"report.pdf": Report, "internal/ai/eval/weights.bin": Weights, "internal/ai/eval/history.json": History,
		"games/gomoku/black.proof": Proof, "docs/viewer.png": Other, "boards/*.txt": Other, "report/*": Other,
	} {
		paths, _ := filepath.Glob("../../../" + pattern)
		if paths == nil {
			t.Errorf("there is no %s", pattern)
		}
		for _, path := range paths {
			if got, err := KindOf(path); got != want || err != nil {
				t.Errorf("%s is %q (%v), want %q", path, got, err, want)
			}
		}
	}
}

func TestTheRule(t *testing.T) {
	t.Chdir(t.TempDir())
	var err error
	for name, text := range map[string]string{
		"weights": "darkchess weights 2\n", "input": "darkchess weights 2\n", "log": `{"format":1}`, "empty": "", "thesis.pdf": "%PDF-1.5",
		"torn.json": "\ufeff{\r\n \"version\": 2,\r\n \"kind\": \"sweep\",\r\n \"na",
	} {
		err = errors.Join(err, os.WriteFile(name, []byte(text), 0o666))
	}
	if err = errors.Join(err, os.Link("input", "hard"), os.Symlink("input", "symbolic"), os.Symlink(".", "here"),
		os.Symlink("run/journal.jsonl", "dangling"), os.WriteFile("protected", nil, 0o444)); err != nil {
		t.Fatal(err)
	}
	costly := func(path string) File { return File{path, Weights, Always("took long")} }
	for _, c := range []struct {
		outputs []File
		replace bool
		want    string
	}{
		{[]File{costly("new/deep/file"), costly("empty"), {"weights", Weights, nil}, {"torn.json", Summary("sweep"), nil}}, false, "<nil>"},
		{[]File{costly("weights")}, false, "it took long. Choose another path, or add --replace"},
		{[]File{costly("weights")}, true, "<nil>"},
		{[]File{costly("hard")}, true, "replace input, which this command reads"},
		{[]File{costly("here/symbolic")}, true, "replace input, which this command reads"},
		{[]File{costly("log")}, true, "replace a run's journal"},
		{[]File{costly("dangling")}, true, "the name of a run's journal"},
		{[]File{costly("torn.json")}, true, "replace a summary of the kind sweep with a weights file"},
		{[]File{{"thesis.pdf", Report, nil}}, true, "not a report of ours"},
		{[]File{costly("protected")}, true, "read-only"},
		{[]File{costly("here")}, true, "not a plain file"},
		{[]File{costly("new/")}, true, "name is missing"},
		{[]File{costly("weights/file")}, true, "not a directory"},
		{[]File{costly("new"), costly("here/new")}, true, "this command writes a weights file there"},
		{[]File{costly("new/a/b"), costly("here/new")}, true, "one is inside the other"},
	} {
		if err := (Plan{[]string{"", "input"}, c.outputs, &c.replace}).Check(); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %s", c.outputs[0].Path, err, c.want)
		}
	}
	if _, err := os.Stat("new"); err == nil {
		t.Error("a check made a folder")
	}
}
