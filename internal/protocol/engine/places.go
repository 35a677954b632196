package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Places returns the paths of this program, beside which its files may lie: any symbolic
// links that it was started through, in their order, and then the program itself.
func Places() (paths []string) {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	// Whoever starts a program may call it anything, so the name must lead to it.
	path, _ := exec.LookPath(os.Args[0])
	if !sameFile(path, program) {
		return []string{program}
	}
	for {
		folder, name := filepath.Split(path)
		if folder, err = filepath.EvalSymlinks(folder + "."); err != nil {
			break
		}
		if path, err = filepath.Abs(filepath.Join(folder, name)); err != nil {
			break
		}
		paths = append(paths, path)
		if path, err = os.Readlink(path); err != nil {
			break
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return slices.Compact(append(paths, program))
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
