package submission

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/base/prng"
	"darkchess/internal/release/pack"
)

// toyProject imports one package only on Windows, and has a dependency that
// needs the library of Go 1.23 while it claims 1.24.
var toyProject = map[string]string{
	"go.mod":                 "module toy\ngo 1.25\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./lib\n",
	"LICENSE":                "ours",
	"notes.txt":              "private",
	"agent/main.go":          "package main\nimport (_ \"embed\"; _ \"example.com/lib/used\")\n//go:embed data/table\nvar table string\nfunc main() {}\n",
	"agent/preset.go":        "package main\nimport (_ \"toy/internal/ai/eval\"; _ \"toy/internal/ai/learned\")\nconst preset = \"default\"\n",
	"weights/main.go":        "package main\nimport _ \"toy/recipe\"\nfunc main() {}\n",
	"recipe/recipe.go":       "package recipe\n",
	"agent/main_test.go":     "package main\n",
	"agent/main_windows.go":  "package main\nimport _ \"toy/console\"\n",
	"agent/fast_riscv64.s":   "\n",
	"agent/data/table":       "embedded",
	"console/console.go":     "package console\n",
	"experiments/main.go":    "package main\n",
	"baseline/main.go":       "package main\nimport _ \"example.com/lib/unused\"\n",
	"lib/go.mod":             "module example.com/lib\ngo 1.24\n",
	"lib/COPYING":            "theirs",
	"lib/used/used.go":       "package used\nimport \"sync/atomic\"\nvar _ = atomic.AndInt32\n",
	"lib/used/used_plan9.go": "package used\n",
	"lib/unused/unused.go":   "package unused\n",

	"internal/ai/eval/file.go":              "package eval\nimport \"embed\"\n//go:embed weights.bin*\nvar _ embed.FS\n",
	"internal/ai/eval/weights.bin":          "long-trained",
	"internal/ai/eval/weights.bin.old":      "a student's copy",
	"internal/ai/eval/weights.bin.txt":      "a note",
	"internal/ai/eval/history.json":         "{}",
	"internal/ai/learned/learned.go":        "package learned\nimport \"embed\"\n//go:embed files\nvar _ embed.FS\n",
	"internal/ai/learned/files/README.md":   "a note",
	"internal/ai/learned/files/weights.bin": "abc",
	"internal/ai/learned/files/hope.bin":    "hope",
	"internal/ai/learned/files/hope.old":    "a student's copy",
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// toyOptions writes the toy project, with some files replaced, or deleted if empty.
func toyOptions(t *testing.T, changes map[string]string) Options {
	t.Helper()
	files := pack.Tree{"report.pdf": []byte("%PDF-1.3")}
	for _, layer := range []map[string]string{toyProject, changes} {
		for name, text := range layer {
			if files[name] = []byte(text); text == "" {
				delete(files, name)
			}
		}
	}
	folder := filepath.Join(t.TempDir(), "my project")
	check(t, files.Unpack(folder))
	return Options{ID: "B00000000", Project: folder, Report: filepath.Join(folder, "report.pdf"), Out: filepath.Join(folder, "dist")}
}

func openZip(t *testing.T, options Options) (Zip, *zip.Reader) {
	t.Helper()
	written, err := Write(t.Context(), options)
	check(t, err)
	data, err := os.ReadFile(filepath.Join(options.Out, "b00000000.zip"))
	check(t, err)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(written.Size))
	check(t, err)
	return written, archive
}

func TestZipHoldsWhatTheProgramsImportUnderTheOldestGo(t *testing.T) {
	t.Parallel()
	written, archive := openZip(t, toyOptions(t, nil))
	var got []string
	for _, file := range archive.File {
		got = append(got, strings.Replace(file.Name, "b00000000/", "ID/", 1))
	}
	want := strings.Fields(`ID/Makefile ID/report.pdf ID/src/LICENSE ID/src/README.md ID/src/_harness/baseline/main.go
		ID/src/agent/data/table ID/src/agent/fast_riscv64.s ID/src/agent/main.go ID/src/agent/main_windows.go
		ID/src/agent/preset.go ID/src/console/console.go ID/src/go.mod
		ID/src/internal/ai/eval/file.go ID/src/internal/ai/eval/weights.bin.txt
		ID/src/internal/ai/learned/files/README.md ID/src/internal/ai/learned/files/hope.bin
		ID/src/internal/ai/learned/files/weights.bin ID/src/internal/ai/learned/learned.go ID/src/recipe/recipe.go
		ID/src/vendor/example.com/lib/COPYING ID/src/vendor/example.com/lib/used/used.go ID/src/vendor/modules.txt
		ID/src/weights/main.go`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	goMod, err := fs.ReadFile(archive, "b00000000/src/go.mod")
	check(t, err)
	if written.GoVersion != "1.23" || !bytes.Contains(goMod, []byte("\ngo 1.23\n")) {
		t.Errorf("got Go %s, want 1.23, and go.mod:\n%s", written.GoVersion, goMod)
	}
	if written.TooNew == nil || !strings.Contains(written.TooNew.Error(), "AndInt32") {
		t.Errorf("the reason for Go 1.23 is %v", written.TooNew)
	}
}

func TestRefusalsKeepTheEarlierZip(t *testing.T) {
	t.Parallel()
	noise, random := make([]byte, MaxSize), prng.Seeded(1)
	for i := range noise {
		noise[i] = byte(random.Uint32())
	}
	for want, changes := range map[string]map[string]string{
		"make report":                    {"report.pdf": ""},
		"is not a PDF":                   {"report.pdf": "<html>"},
		"largest file is report.pdf":     {"report.pdf": "%PDF-" + string(noise), "lib/used/used.go": "package used"},
		"example.com/lib has no lic":     {"lib/COPYING": ""},
		"undefined: missing":             {"agent/broken.go": "package main\nvar _ = missing\n"},
		"undefined: lacking":             {"recipe/recipe.go": "package recipe\nvar _ = lacking\n"},
		"hope.bin: run `make weights`":   {"internal/ai/learned/files/hope.bin": ""},
		"preset.go should have the line": {"agent/preset.go": "package main\nconst preset = \"classic\"\n"},
		"describes the preset classic":   {"report.pdf": "%PDF-1.3 /Keywords (results bench=aa0d0636 preset classic)"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			const earlier = "PK\x03\x04 b00000000/src/go.mod"
			changes["dist/b00000000.zip"] = earlier
			options := toyOptions(t, changes)
			if _, err := Write(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			if kept, err := os.ReadFile(filepath.Join(options.Out, "b00000000.zip")); string(kept) != earlier {
				t.Errorf("the earlier zip is lost (%v)", err)
			}
		})
	}
}

func TestBadIDsAreRefused(t *testing.T) {
	for _, id := range []string{"", "b0000000", "b000000000", "000000000", "../b00000", "b00000000\n", "b00 00000"} {
		if _, err := Write(t.Context(), Options{ID: id}); err == nil || !strings.Contains(err.Error(), "not a student id") {
			t.Errorf("%q: got %v", id, err)
		}
	}
}

// realZip unpacks the project's own zip, and returns a function that runs a command there, offline.
func realZip(t *testing.T, preset string) (run func(input, name string, args ...string) (string, error)) {
	t.Helper()
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("make is not installed")
	}
	options := toyOptions(t, nil)
	options.Project, options.Preset = ".", preset
	written, archive := openZip(t, options)
	// The toy's report is empty, and a student's must fit too.
	const roomForAReport = 250_000
	if written.TooNew != nil || written.Size+roomForAReport > MaxSize {
		t.Errorf("the zip has %d bytes before its report; too new: %v", written.Size, written.TooNew)
	}
	unzipped := filepath.Join(t.TempDir(), "hand in")
	check(t, os.CopyFS(unzipped, archive))
	return func(input, name string, args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), name, args...)
		command.Dir, command.Stdin = filepath.Join(unzipped, "b00000000"), strings.NewReader(input)
		command.Env = append(command.Environ(), "GOPROXY=off", "GOMODCACHE="+t.TempDir(), "MAKEFLAGS=", "GO=go")
		output, err := command.CombinedOutput()
		return string(output), err
	}
}

const firstMove = "1 name\n7 reset_board\n15 time_setting 20\n12 genmove unknown\n5 quit\n"

func TestTheRealZipBuildsOffline(t *testing.T) {
	t.Parallel()
	run := realZip(t, "")
	if output, err := run("", "make", "GO=no-such-go"); err == nil || !strings.Contains(output, "https://go.dev/dl/") {
		t.Errorf("make without Go: got %v\n%s", err, output)
	}
	if output, err := run("", "make", "PRESET=classic"); err == nil || !strings.Contains(output, "cannot use PRESET") {
		t.Errorf("make with a preset: got %v\n%s", err, output)
	}
	if output, err := run("", "make"); err != nil {
		t.Fatalf("make: %v\n%s", err, output)
	}
	output, err := run(firstMove, "./exec.hw2")
	if err != nil || !strings.Contains(output, "=1 darkchess-agent\n") || !strings.Contains(output, "=12 ") {
		t.Errorf("exec.hw2: got %v\n%s", err, output)
	}
}

func TestThe2016ZipHasItsCodeInAFolderAndBuildsSearch(t *testing.T) {
	t.Parallel()
	options := toyOptions(t, nil)
	options.Course = "2016"
	_, archive := openZip(t, options)
	top, err := fs.Glob(archive, "b00000000/*")
	check(t, err)
	makefile, err := fs.ReadFile(archive, "b00000000/code/Makefile")
	check(t, err)
	if !cmp.Equal(top, []string{"b00000000/code", "b00000000/report.pdf"}) || !bytes.Contains(makefile, []byte("-o ../search ")) {
		t.Errorf("the folder holds %v, and the Makefile is:\n%s", top, makefile)
	}
	options.Course = "2017"
	if _, err := Write(t.Context(), options); err == nil || !strings.Contains(err.Error(), "2021 or 2016") {
		t.Errorf("an unknown course: %v", err)
	}
}
