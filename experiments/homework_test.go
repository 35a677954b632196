package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/bintest"
	"darkchess/internal/results/summary"
)

func TestHomeworkGoesFromBoardsToAZip(t *testing.T) {
	t.Parallel()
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
	for preset, folder := range map[string]string{"default": "../studies", "classic": "../studies/classic"} {
		files, _ := filepath.Glob(folder + "/*.toml")
		for _, file := range files {
			text, err := os.ReadFile(file)
			text = append([]byte("rules = 'hw2:2'\n"), text...)
			if filepath.Base(file) == "generators.toml" { // it takes long, however few its games
				text = append([]byte("timings = 2\ntiming = '1ms'\ntest-numbers = 65536\n"), text...)
			}
			if err = errors.Join(err, atomicfile.Write(filepath.Join(dir, preset, filepath.Base(file)), text)); err != nil {
				t.Fatal(err)
			}
		}
	}
	homework := func(preset string) string {
		out := run("homework", "--id", "B01234567", "--preset", preset, "--within", "1s", "--playouts", "20", "--studies", preset, "--prose", "../../report", "../../boards/01.txt")
		if strings.Contains(out, "warning") || strings.Contains(out, "left out") || !strings.Contains(out, "b01234567.zip") || strings.Count(out, "no time for enough games on RAVE") != 1 {
			t.Errorf("want a zip whose report has this run's results, and only those:\n%s", out)
		}
		return out
	}
	homework("default")
	if out := homework("default"); strings.Contains(out, "== The match") || strings.Contains(out, "== A study") {
		t.Errorf("the same command played again:\n%s", out)
	}
	homework("classic")
	for _, name := range []string{"bench", "classic-c", "classic-generators"} {
		if s, err := summary.Read(filepath.Join(dir, "homework/results", name+".json")); err != nil || s.Setup.Preset != "classic" {
			t.Errorf("%s is of the preset %q: %v", name, s.Setup.Preset, err)
		}
	}
	run("report", "--bundle", "--preset", "classic", "--results", "homework/results", "--prose", "../../report")
	if out := run("submission", "--id", "b01234567", "--preset", "classic"); !strings.Contains(out, "are not your work: bench, classic-c") {
		t.Errorf("no warning of bundled results:\n%s", out)
	}
}
