package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// If this fails, the program no longer makes the files that are committed. Undo the change, or
// run `make weights`, measure the agent again, and commit the new files with the new digests.
func TestTheFirstTurnsOfEachStepGiveThePinnedBytes(t *testing.T) {
	folder, log := t.TempDir(), new(strings.Builder)
	if err := run(t.Context(), []string{"--share", "0.002", "--out", folder}, log); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"weights.bin": "e3d74905b6ff57f6", "hope.bin": "62a22aef503a4725"} {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); err != nil || got != want {
			t.Errorf("the digest of %s is %s, want %s (%v)", name, got, want, err)
		}
	}
	if err := run(t.Context(), []string{"--out", folder}, io.Discard); err == nil || !strings.Contains(err.Error(), "weights.bin is there already") {
		t.Errorf("a second run in that folder: %v", err)
	}
	if !strings.Contains(log.String(), "3 of 3") || !strings.Contains(log.String(), "#] 100%") {
		t.Errorf("the progress bar showed %q", log)
	}
}

func TestItDoesNotImportWhatItMakes(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(imports), "/preprocess") || strings.Contains(string(imports), "/learned") {
		t.Errorf("%s%v", imports, err)
	}
}

func TestBadFlagsAndAnInterruptionWriteNothing(t *testing.T) {
	folder := t.TempDir()
	for args, cause := range map[string]string{"--share 0": "above 0", "--share NaN": "above 0", "--share 0.5": "needs --out", "now": "not a flag", "": "folder of go.mod"} {
		if err := run(t.Context(), strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", args, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := run(ctx, []string{"--out", folder}, io.Discard)
	if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("%v, and it left %v", err, left)
	}
}
