package paired

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"darkchess/internal/base/printable"
	"darkchess/internal/referee/arena"
)

func (s BoardSet) readBoards() ([]arena.Board, error) {
	var list []arena.Board
	for _, path := range s.Paths {
		files, err := s.boardFiles(path)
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

// boardFiles returns a file itself, or a folder's boards in the order of their names.
func (s BoardSet) boardFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		if entry.IsDir() || plainlyNoBoard.MatchString(entry.Name()) {
			continue
		}
		if file := filepath.Join(path, entry.Name()); s.isBoard(file) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s holds no board files", path)
	}
	// Numeric order puts 2.txt before 10.txt.
	collate.New(language.Und, collate.Numeric).SortStrings(files)
	return files, nil
}

var (
	plainlyNoBoard = regexp.MustCompile(`(?i)^\.|^readme|\.(go|pdf|png|jpe?g|zip|ini|db)$`)
	backup         = regexp.MustCompile(`(?i)^~\$|^#.*#$|~$|\.(bak\d*|backup|old|orig|save|swp|tmp)$`)
)

// isBoard decides on a folder's file that may be a board, and tells the user if it is left out.
func (s BoardSet) isBoard(file string) bool {
	var reason error
	if backup.MatchString(filepath.Base(file)) {
		reason = fmt.Errorf("%s: a backup", file)
	} else if strings.EqualFold(filepath.Ext(file), ".md") { // as often notes as a board
		_, reason = s.Variant.ReadBoards(file, "")
	}
	if reason != nil {
		fmt.Fprintln(cmp.Or[io.Writer](s.Notes, os.Stderr), "skipped", printable.Text(reason.Error()))
	}
	return reason == nil
}
