package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// inCheckout also leaves out the programs' symbols, which take long to link and to pack.
func inCheckout(t *testing.T) {
	t.Chdir("../../..")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -ldflags=-s")
}

func TestAnUnpackedArchivePlaysAMatchAnywhere(t *testing.T) {
	inCheckout(t)
	out, elsewhere := t.TempDir(), t.TempDir()
	if err := write(t.Context(), out, []string{runtime.GOOS + "/" + runtime.GOARCH}, []string{"./agent", "./baseline", "./experiments"}); err != nil {
		t.Fatal(err)
	}
	sums, err := os.ReadFile(filepath.Join(out, "SHA256SUMS"))
	if err != nil {
		t.Fatal(err)
	}
	sum, name, _ := strings.Cut(strings.TrimSpace(string(sums)), "  ")
	if data, err := os.ReadFile(filepath.Join(out, name)); err != nil || fmt.Sprintf("%x", sha256.Sum256(data)) != sum {
		t.Fatalf("%q does not have the checksum %s: %v", name, sum, err)
	}
	if output, err := exec.Command("tar", "-xf", filepath.Join(out, name), "-C", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	folder := filepath.Join(out, "darkchess-"+runtime.GOOS+"-"+runtime.GOARCH)
	for _, name := range []string{"LICENSE", "docs/agent.md", "licences/github.com/spf13/cobra/LICENSE.txt"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
	match := exec.Command(filepath.Join(folder, "bin", "experiments"), "match", "--preset", "classic", "--playouts", "1", "--rules", "hw2:2")
	match.Dir = elsewhere
	if output, err := match.CombinedOutput(); err != nil || !strings.Contains(string(output), "20 games on") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestArchivesReplaceOnlyArchives(t *testing.T) {
	inCheckout(t)
	out, platforms := t.TempDir(), []string{"linux/amd64", "windows/amd64"}
	for range 2 {
		if err := write(t.Context(), out, platforms, []string{"./baseline"}); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte("another project's"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := write(t.Context(), out, platforms, []string{"./baseline"}); err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
}

func TestABadPlatformIsNamed(t *testing.T) {
	inCheckout(t)
	for _, platform := range []string{"linux", "amiga/m68k"} {
		out := t.TempDir()
		err := write(t.Context(), out, []string{platform}, []string{"./baseline"})
		if written, _ := os.ReadDir(out); err == nil || !strings.HasPrefix(err.Error(), platform+": ") || len(written) > 0 {
			t.Errorf("%s: got %v, and %d files", platform, err, len(written))
		}
	}
}
