package paired

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/referee/arena"
)

func TestAFolderPlaysMarkdownBoardsButNoBackupsAndSaysWhatItSkips(t *testing.T) {
	const board = "K--k---------------------------P r\n"
	folder, notes := t.TempDir(), new(strings.Builder)
	for name, text := range map[string]string{
		"A.TXT": board, "A.TXT.bak": board, "B.md": "# An ending\n\n```\n" + board + "```\n", "notes.md": "Our boards.\n", "README.md": board,
	} {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	boards, err := BoardSet{Variant: arena.VariantOf("hw2"), Paths: []string{folder}, Notes: notes}.Load()
	check(t, err)
	if len(boards) != 2 || boards[0].Name != "A" || boards[1].Name != "B" {
		t.Errorf("got %v, want A and B", boards)
	}
	const want = "skipped A.TXT.bak: a backup\nskipped notes.md:1: no board: want 8 rows of 4 squares\n"
	if got := strings.ReplaceAll(notes.String(), folder+string(filepath.Separator), ""); got != want {
		t.Errorf("the notes are %q, want %q", got, want)
	}
}
