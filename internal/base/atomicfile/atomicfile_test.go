package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesWhollyOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	for _, text := range []string{"the first", "second"} {
		if err := Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(path+".partial", 0o755); err != nil {
		t.Fatal(err)
	}
	if Write(path, []byte("blocked")) == nil || Write(filepath.Dir(path), nil) == nil {
		t.Error("a write that cannot succeed returned no error")
	}
	if got, err := os.ReadFile(path); string(got) != "second" {
		t.Errorf("got %q (%v), want the second text", got, err)
	}
}
