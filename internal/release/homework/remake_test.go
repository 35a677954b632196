package homework

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRemadeWeightsAreRecordedWhileTheyAreInUse(t *testing.T) {
	w := Weights{Project: t.TempDir(), Folder: t.TempDir()}
	files, agent := filepath.Join(w.Project, learnedFolder), filepath.Join(w.Project, "built-agent")
	write(t, filepath.Join(w.Project, "go.mod"), "module example\ngo 1.22\n")
	write(t, filepath.Join(w.Project, "agent/main.go"), "package main\nfunc main() {}")
	write(t, filepath.Join(w.Project, "weights/main.go"), `package main
import "os"
func main() {
	println("learning")
	os.WriteFile("`+learnedFolder+`/weights.bin", []byte("good"), 0o666)
	os.WriteFile("`+learnedFolder+`/hope.bin", []byte("hope"), 0o666)
}`)
	write(t, filepath.Join(files, "README.md"), "")
	isRemade := func() bool {
		took, err := w.Remade(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return took > 0
	}
	if isRemade() {
		t.Error("nothing was run yet")
	}
	var progress strings.Builder
	for range 2 {
		if err := w.Remake(t.Context(), agent, &progress); err != nil {
			t.Fatal(err, &progress)
		}
	}
	if _, err := os.Stat(agent); err != nil || !isRemade() || progress.String() != "learning\n" {
		t.Errorf("want one run, its record and a new agent: %q, %v", &progress, err)
	}
	write(t, filepath.Join(files, "hope.bin"), "another")
	if isRemade() {
		t.Error("other files pass for the remade ones")
	}
	write(t, filepath.Join(w.Project, "weights/main.go"), "package main\nfunc main() { panic(0) }")
	if err := w.Remake(t.Context(), agent, &progress); err == nil || isRemade() {
		t.Errorf("a failed run gives %v", err)
	}
}
