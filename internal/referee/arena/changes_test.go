package arena

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"darkchess/internal/referee/arena/scripted"
)

// replaceFile writes a new file in a path's place, as a build does.
func replaceFile(t *testing.T, path, text string, mode os.FileMode) {
	t.Helper()
	_ = os.Remove(path)
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}

// quickJob has the command move first and win at once.
func quickJob(t *testing.T, command string) (Engines, Job) {
	t.Helper()
	engines, job := newJob(t, command+" --greed 1", scripted.Command(""))
	job.Board = winInOne(t)
	return engines, job
}

func wantStop(t *testing.T, engines Engines, job Job, cause string) {
	t.Helper()
	_, err := engines.Play(t.Context(), job)
	wantError(t, err, cause)
}

func TestAChangedInputStopsTheRunAndAChangedLogDoesNot(t *testing.T) {
	for _, argument := range []string{"--weights mine", "--config=mine", "-w mine.bin", "--with mine.toml"} {
		for _, mode := range modes {
			t.Chdir(t.TempDir())
			input := "mine" + filepath.Ext(argument)
			logs := []string{"moves.txt", "weights.log", "tree.bin"}
			for _, path := range append(logs, input) {
				replaceFile(t, path, "one", 0o644)
			}
			command := commandIn(mode, "--a moves.txt --b weights.log --dump tree.bin "+strings.Replace(argument, "=mine", "=mine -", 1))
			engines, job := quickJob(t, command)
			for _, path := range logs {
				replaceFile(t, path, "other", 0o644)
			}
			replaceFile(t, input, "one", 0o644)
			play(t, engines, job)
			replaceFile(t, input, "other", 0o644)
			wantStop(t, engines, job, input+" was rewritten")
			if again, _ := quickJob(t, command); again[A].Checksum == engines[A].Checksum {
				t.Errorf("%s: the run would resume with another %s", command, input)
			}
		}
	}
}

func TestAStudysWeightsAreWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	replaceFile(t, "mine", "one", 0o644)
	engines, job := quickJob(t, scripted.Bundled(""))
	job.Players[A].Flags = []string{"--weights", "mine"}
	if _, err := engines[A].Try(t.Context(), job.Players[A].Flags, Limits{}); err != nil {
		t.Fatal(err)
	}
	replaceFile(t, "mine", "other", 0o644)
	wantStop(t, engines, job, "mine was rewritten")
}

func TestABundledEnginesVersionTellsOfItsFiles(t *testing.T) {
	engines, job := quickJob(t, scripted.Bundled(""))
	for version, cause := range map[string]string{"1+settings": "the .toml file beside it", "1+tables.1234": `was "1" and is now "1+tables.1234"`} {
		t.Setenv("SCRIPTED_VERSION", version)
		wantStop(t, engines, job, cause)
	}
}

// copyEngine copies the scripted engine, with a difference at its end.
func copyEngine(t *testing.T, path, difference string) {
	t.Helper()
	self, _ := os.Executable()
	binary, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	replaceFile(t, path, string(binary)+difference, 0o755)
}

func TestARebuiltEngineStopsTheRunEvenBehindAWrapper(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux shows what a wrapper runs")
	}
	t.Chdir(t.TempDir())
	here, _ := os.Getwd()
	engine := filepath.Join(here, "engine")
	replaceFile(t, "exec.sh", "#!/bin/sh\nexec "+quote(engine)+` "$@"`, 0o755)
	replaceFile(t, "pipe.sh", "#!/bin/sh\n"+quote(engine)+` "$@" | tee `+quote(engine+".log"), 0o755)
	self, _ := os.Executable()
	const slow = "--fault always-late --delay 300ms" // file mode is seen only while it thinks
	for program, command := range map[string]string{
		"./engine": scripted.Command(""), "./exec.sh": scripted.Command(""), "./pipe.sh": scripted.Command(""),
		"sh pipe.sh": commandIn("socket", ""), "sh exec.sh": commandIn("file", slow),
	} {
		command = strings.Replace(command, `"`+self+`"`, program, 1)
		copyEngine(t, engine, "")
		engines, job := quickJob(t, command)
		play(t, engines, job)
		copyEngine(t, engine, "")
		play(t, engines, job)
		if again, _ := quickJob(t, command); again[A].Checksum != engines[A].Checksum {
			t.Errorf("%s: the same engine would not resume its run", command)
		}
		copyEngine(t, engine, "2")
		wantStop(t, engines, job, "engine was rebuilt")
		if again, _ := quickJob(t, command); strings.HasPrefix(command, "./") && again[A].Checksum == engines[A].Checksum {
			t.Errorf("%s: the run would resume with another binary", command)
		}
	}

	// A wrapper may also turn to another file.
	replaceFile(t, "newest.sh", "#!/bin/sh\nexec $(ls ./build-* | tail -n 1) \"$@\"", 0o755)
	copyEngine(t, "build-1", "1")
	engines, job := quickJob(t, strings.Replace(scripted.Command(""), `"`+self+`"`, "./newest.sh", 1))
	copyEngine(t, "build-2", "2")
	wantStop(t, engines, job, "build-2, which differs from the earlier")
}
