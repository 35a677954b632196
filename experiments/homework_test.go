package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/base/bintest"
)

func TestHomeworkGoesFromBoardsToAZip(t *testing.T) {
	// The zip is made from inside the module, and git ignores runs/.
	if err := os.MkdirAll("../runs", 0o777); err != nil {
		t.Fatal(err)
	}
	dir, err := os.MkdirTemp("../runs", "test-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // A leftover does no harm.
	run := func(args ...string) string {
		command := exec.Command(bintest.Program(t, "experiments"), args...)
		command.Dir = dir
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	files, _ := filepath.Glob("../studies/*.toml")
	for _, file := range files {
		text, err := os.ReadFile(file)
		switch filepath.Base(file) { // these two take long, however few their games
		case "budget.toml":
			continue
		case "generators.toml":
			text = append(text, "timings = 2\ntiming = '1ms'\ntest-numbers = 65536"...)
		}
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, filepath.Base(file)), text, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	homework := []string{"homework", "--id", "B01234567", "--within", "1s", "--playouts", "20", "--studies", ".", "--prose", "../../report", "../../boards/01.txt"}
	if out := run(homework...); strings.Contains(out, "warning") || strings.Contains(out, "left out") || !strings.Contains(out, "b01234567.zip") {
		t.Errorf("want a zip whose report has this run's results, and only those:\n%s", out)
	}
	if out := run(homework...); strings.Count(out, "done before") != 2 {
		t.Errorf("the same command played again:\n%s", out)
	}
	run("report", "--bundle", "--results", "homework/results", "--prose", "../../report")
	if out := run("submission", "--id", "b01234567"); !strings.Contains(out, "are not your work: ablation, bench") {
		t.Errorf("no warning of bundled results:\n%s", out)
	}
}
