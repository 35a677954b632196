package paired

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"darkchess/internal/referee/arena"
)

func (s BoardSet) readBoards() ([]arena.Board, error) {
	var list []arena.Board
	for _, path := range s.Paths {
		files, err := boardFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			name := strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "\uFFFD")
			boards, err := s.Variant.ReadBoards(file, name)
			if err != nil {
				return nil, err
			}
			list = append(list, boards...)
		}
	}
	taken := map[string]bool{}
	for i := range list {
		for n, stem := 2, list[i].Name; taken[list[i].Name]; n++ {
			list[i].Name = fmt.Sprintf("%s (%d)", stem, n)
		}
		taken[list[i].Name] = true
	}
	return list, nil
}

// boardFiles returns a file itself, or a folder's files in the order of their
// names, leaving out hidden ones and those that are plainly not boards.
func boardFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && !notBoard.MatchString(name) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s holds no board files", path)
	}
	// Numeric order puts 2.txt before 10.txt.
	collate.New(language.Und, collate.Numeric).SortStrings(files)
	return files, nil
}

var notBoard = regexp.MustCompile(`^\.|^readme|~$|\.(md|go|pdf|png|zip|ini|db)$`)
