package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestMakeSaysHowToReplaceAnOldGo(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip(err)
	}
	folder := t.TempDir()
	const oldGo = "#!/bin/sh\necho 'go: errors parsing go.mod' >&2\nexit 1\n"
	if err := os.WriteFile(filepath.Join(folder, "go"), []byte(oldGo), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	advice := regexp.MustCompile(`(?s)needs Go 1\.\d+.*go\.dev/dl`)
	for _, target := range []string{"all", "test", "bench", "dist", "install"} {
		if out, err := exec.Command("make", "-C", "../../..", target).CombinedOutput(); err == nil || !advice.Match(out) {
			t.Errorf("make %s: %v: %s", target, err, out)
		}
	}
}

// makeIn runs targets in a folder that has the Makefile and some files, each of which holds its name.
// Go does nothing there, and the harness only writes a summary.
func makeIn(t *testing.T, files ...string) (folder string, run func(target string)) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip(err)
	}
	folder = t.TempDir()
	makefile, err := os.ReadFile("../../../Makefile")
	texts := map[string]string{
		"Makefile": string(makefile), "tools/go": "#!/bin/sh\n",
		"bin/experiments": "#!/bin/sh\nwhile [ $# -gt 0 ]; do [ $1 != --summary ] || { mkdir -p ${2%/*}; echo played >$2; }; shift; done\n",
	}
	for _, name := range files {
		texts[name] = name
	}
	for name, text := range texts {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o755))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(folder, "tools")+string(os.PathListSeparator)+os.Getenv("PATH"))
	return folder, func(target string) {
		if out, err := exec.Command("make", "-C", folder, target).CombinedOutput(); err != nil {
			t.Fatalf("make %s: %v: %s", target, err, out)
		}
	}
}

func TestAMatchReachesTheTrackedResultsOnlyWithAReport(t *testing.T) {
	for _, match := range []string{"bench", "bench-course"} {
		tracked := "results/" + match + ".json"
		folder, run := makeIn(t, tracked)
		for _, step := range [][2]string{{"report", tracked}, {match, tracked}, {"report", "played\n"}} {
			run(step[0])
			if got, err := os.ReadFile(filepath.Join(folder, tracked)); string(got) != step[1] {
				t.Errorf("after make %s, %s holds %q (%v)", step[0], tracked, got, err)
			}
		}
	}
}

func TestMakeCleanDeletesOnlyWhatWasBuilt(t *testing.T) {
	stays := map[string]bool{
		"bin/agent.toml": true, "bin/tables/a.table": true, "dist/b00000000.zip": true, "games/gomoku/cmd/pbrain-gomoku/main.go": true,
		"bin/agent": false, "bin/pbrain-gomoku": false, "dist/darkchess-linux-amd64.tar.gz": false, "dist/SHA256SUMS": false,
	}
	folder, run := makeIn(t, slices.Collect(maps.Keys(stays))...)
	run("clean")
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != want {
			t.Errorf("%s should stay: %t; got %v", name, want, err)
		}
	}
}
