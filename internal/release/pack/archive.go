package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

var fixedDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// ProgramFolder is the folder of a tree whose files are packed as executable.
const ProgramFolder = "bin"

func modeOf(name string) fs.FileMode {
	if path.Dir(name) == ProgramFolder {
		return 0o755
	}
	return 0o644
}

// Zip packs the tree into one folder of a zip file.
func (t Tree) Zip(folder string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range t.names() {
		header := zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: fixedDate}
		header.SetMode(modeOf(name))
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

// TarGz packs the tree into one folder of a gzipped tar file.
func (t Tree) TarGz(folder string) ([]byte, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	archive := tar.NewWriter(packer)
	for _, name := range t.names() {
		header := tar.Header{Name: path.Join(folder, name), Mode: int64(modeOf(name)), Size: int64(len(t[name])), ModTime: fixedDate}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(t[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), packer.Close())
	return packed.Bytes(), err
}
