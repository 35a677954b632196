package samples

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// List returns the files among some paths, and the sample files in the folders among them.
func List(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			if strings.EqualFold(filepath.Ext(entry.Name()), Extension) {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no %s files: `experiments selfplay` writes them", path, Extension)
		}
	}
	return files, nil
}
