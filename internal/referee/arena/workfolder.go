package arena

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/internal/protocol/platform"
	"darkchess/internal/referee/arena/process"
)

// workFolder stands for the folder in which the 2016 platform runs an engine. Each
// game has its own, since the files of file mode have fixed names.
type workFolder struct {
	*contestant
	path string
}

// newWorkFolder links to what the engine expects to find, such as its opening book: all that
// is in its working folder, or else beside a program called "search".
func newWorkFolder(c *contestant) (workFolder, error) {
	path, err := os.MkdirTemp("", "darkchess-")
	if err != nil {
		return workFolder{}, err
	}
	c.words = withAbsolutePaths(c.folder, c.words)
	home, name := filepath.Split(c.words[0])
	if c.folder != "" {
		home, _ = filepath.Abs(c.folder)
	}
	if c.folder != "" || name == "search" || name == "search.exe" {
		entries, _ := os.ReadDir(home)
		for _, entry := range entries {
			if name := entry.Name(); name != platform.BoardFile && name != platform.MoveFile {
				_ = os.Symlink(filepath.Join(home, name), filepath.Join(path, name)) // most engines need none
			}
		}
	}
	return workFolder{c, path}, nil
}

// withAbsolutePaths lets a command run in another folder. A bare word counts as a
// folder only after a flag such as --tables-folder, since "mcts" may be both.
func withAbsolutePaths(folder string, words []string) []string {
	words = slices.Clone(words)
	for i, word := range words {
		flag, path := words[max(0, i-1)], word
		if name, value, inline := strings.Cut(word, "="); inline && strings.HasPrefix(word, "-") {
			flag, path = name, value
		}
		info, err := os.Stat(within(folder, path))
		if err != nil || path == "" || info.IsDir() && filepath.Base(path) == path && !strings.HasSuffix(flag, "folder") {
			continue
		}
		if absolute, err := filepath.Abs(within(folder, path)); err == nil {
			words[i] = strings.TrimSuffix(word, path) + absolute
		}
	}
	return words
}

// run starts the engine. The platform reads nothing that it prints.
func (f workFolder) run(args ...string) (*process.Process, error) {
	return process.Start(slices.Concat(f.words, args), f.path, func([]byte) bool { return false }, f.log.add)
}

func (f workFolder) remove() { _ = os.RemoveAll(f.path) }
