package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
