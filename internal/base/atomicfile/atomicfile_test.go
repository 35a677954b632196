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

func TestALinkStaysAndItsTargetIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(Write("store/old", []byte("stale")), os.Mkdir("links", 0o777), os.Symlink("../store/old", "links/old"),
		os.Symlink("../store/deep/new", "links/new"), os.Symlink("new", "links/chain"), os.Symlink("../later", "links/folder"),
		os.Symlink("missing/../loop", "loop")); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{{"links/old", "store/old"}, {"links/new", "store/deep/new"}, {"links/chain", "store/deep/new"}, {"links/folder/file", "later/file"}} {
		err := Write(c[0], []byte(c[0]))
		if got, _ := os.ReadFile(c[1]); err != nil || string(got) != c[0] {
			t.Errorf("after writing %s (%v), %s holds %q", c[0], err, c[1], got)
		}
	}
	if Write("loop", nil) == nil {
		t.Error("a link to itself was written")
	}
}
