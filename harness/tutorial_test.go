package harness

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// quicker plays fewer games, and does not tidy, which would fetch the tests of every dependency.
var quicker = strings.NewReplacer("go mod tidy", "cp ../darkchess/go.sum .", "--games 40", "--games 10", "--games 20", "--games 2")

// TestTheTutorialLeadsFromAnEmptyFolderToAPlot writes each file that the page shows, and runs each of its commands.
func TestTheTutorialLeadsFromAnEmptyFolderToAPlot(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/library.md")
	project, _ := filepath.Abs("..")
	dir := filepath.Join(t.TempDir(), "nim")
	if err = errors.Join(err, os.Mkdir(dir, 0o777), os.Symlink(project, filepath.Join(dir, "../darkchess"))); err != nil {
		t.Fatal(err)
	}
	// Without -trimpath, each run would compile the project again, since its path is new.
	flags := os.Getenv("GOFLAGS") + " -mod=mod -trimpath -ldflags=-s"
	var printed string
	for _, block := range regexp.MustCompile("(?s)```(go\n// (\\S+)|sh)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if name := block[2]; name != "" {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(block[3]), 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		shell := exec.Command("sh", "-ec", quicker.Replace(block[3]))
		shell.Dir, shell.Env = dir, append(os.Environ(), "GOFLAGS="+flags, "GOPROXY=off", "CGO_ENABLED=0")
		out, err := shell.CombinedOutput()
		if printed += string(out); err != nil {
			t.Fatalf("%s%v\n%s", block[3], err, out)
		}
	}
	for _, want := range []string{"Highest score: iterations=1000", "PASS", "selection=polynomial", "power=0.8"} {
		if !strings.Contains(printed, want) {
			t.Errorf("no %q in:\n%s", want, printed)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "plots/sweep.png")); err != nil {
		t.Error(err)
	}
}
