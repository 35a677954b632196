package boardset

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/chess/record"
)

// Name returns the name of a set's board: "01" for index 0, and so on.
func Name(index, count int) string {
	return fmt.Sprintf("%0*d", max(2, len(strconv.Itoa(count))), index+1)
}

// CheckFolder refuses a folder in which [Write] would replace a file.
func CheckFolder(folder string, count int) error {
	var outputs []output.File
	for i := range count {
		outputs = append(outputs, output.File{Path: path(folder, i, count), Loss: output.Always("exists already")})
	}
	return output.Check(nil, outputs...)
}

// Write stores the boards in a folder, in the course's layout. Its date line is
// fixed, so that a recipe always gives the same bytes.
func Write(folder string, boards []Board) error {
	for i, board := range boards {
		var text bytes.Buffer
		file := record.Record{Game: cdc.NewGame(board.Position, cdc.HW2), Started: time.Unix(0, 0).UTC(), Allowance: 10 * time.Second}
		if err := record.Write(&text, file); err != nil {
			return err
		}
		if err := atomicfile.Write(path(folder, i, len(boards)), text.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func path(folder string, index, count int) string {
	return filepath.Join(folder, Name(index, count)+".txt")
}
