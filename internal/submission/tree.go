package submission

import (
	"archive/zip"
	"bytes"
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"darkchess/internal/atomicfile"
)

// tree holds the contents of files under their slash-separated paths.
type tree map[string][]byte

// copyIn adds the named files of a folder on disk under prefix.
func (t tree) copyIn(prefix, folder string, names []string) error {
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		t[path.Join(prefix, filepath.ToSlash(name))] = data
	}
	return nil
}

func (t tree) graft(prefix string, branch tree) {
	for name, data := range branch {
		t[path.Join(prefix, name)] = data
	}
}

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) largest() string {
	return slices.MaxFunc(t.names(), func(a, b string) int { return cmp.Compare(len(t[a]), len(t[b])) })
}

func (t tree) writeTo(folder string) error {
	for name, data := range t {
		if err := atomicfile.Write(filepath.Join(folder, filepath.FromSlash(name)), data); err != nil {
			return err
		}
	}
	return nil
}

// zip packs the tree into one folder. Its dates are fixed, so that the same files
// give the same bytes.
func (t tree) zip(folder string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range t.names() {
		header := zip.FileHeader{
			Name:     path.Join(folder, name),
			Method:   zip.Deflate,
			Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(&header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(t[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
