package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAReaderOfTheEarlierFileStillSeesItWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := errors.Join(Write(path, []byte("the first")), os.Link(path, path+".held"), Write(path, []byte("second"))); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{path: "second", path + ".held": "the first"} {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestAFolderIsNotReplaced(t *testing.T) {
	if Write(t.TempDir(), nil) == nil {
		t.Error("no error")
	}
}
