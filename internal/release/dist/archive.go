package main

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"darkchess/internal/release/pack"
)

// manual is what goes along with the programs: the docs, and the files that they show or name.
var manual = []string{"README.md", "report.pdf", "docs/*", "plots/*.png", "boards/*.txt", "studies/*.toml", "studies/*/*.toml"}

func folderName(platform string) string { return "darkchess-" + strings.ReplaceAll(platform, "/", "-") }

func archiveName(platform string) string {
	if strings.HasPrefix(platform, "windows/") {
		return folderName(platform) + ".zip"
	}
	return folderName(platform) + ".tar.gz"
}

// archive builds the programs for a platform, and returns the name and the bytes of its archive.
func archive(ctx context.Context, platform string, programs []string) (name string, data []byte, err error) {
	if strings.Count(platform, "/") != 1 {
		return "", nil, errors.New("want a system and an architecture, such as linux/amd64")
	}
	files, env := pack.Tree{}, pack.PlatformEnv(platform)
	if err := addPrograms(ctx, files, env, programs); err != nil {
		return "", nil, err
	}
	if err := addLicences(ctx, files, env, programs); err != nil {
		return "", nil, err
	}
	for _, pattern := range manual {
		names, _ := filepath.Glob(pattern) // the patterns are well formed
		if err := files.CopyIn(".", ".", names); err != nil {
			return "", nil, err
		}
	}
	packInto := files.TarGz
	if name = archiveName(platform); path.Ext(name) == ".zip" {
		packInto = files.Zip
	}
	data, err = packInto(folderName(platform))
	return name, data, err
}

func addPrograms(ctx context.Context, files pack.Tree, env, programs []string) error {
	built, err := os.MkdirTemp("", "darkchess-dist-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(built) }() // a leftover does the archive no harm
	// These are the flags of `make`, so a worker's engines have the same checksums as a checkout's.
	if _, err := pack.Go(ctx, ".", env, append([]string{"build", "-trimpath", "-buildvcs=false", "-o", built}, programs...)...); err != nil {
		return err
	}
	entries, err := os.ReadDir(built)
	for _, entry := range entries {
		err = errors.Join(err, files.CopyIn(pack.ProgramFolder, built, []string{entry.Name()}))
	}
	return err
}

// addLicences adds the project's licence, and that of each module that is linked in.
func addLicences(ctx context.Context, files pack.Tree, env, programs []string) error {
	packages, err := pack.List[pack.Package](ctx, ".", env, append([]string{"-deps"}, programs...)...)
	if err != nil {
		return err
	}
	for _, p := range packages {
		switch {
		case p.Module == nil:
		case p.Module.Main:
			err = files.CopyLicences(".", *p.Module)
		default:
			err = files.CopyLicences(path.Join("licences", p.Module.Path), *p.Module)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
