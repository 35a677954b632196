package platform

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/chess/record"
	"darkchess/internal/protocol"
)

// The files of file mode, in the agent's working folder.
const (
	BoardFile = "board.txt"
	MoveFile  = "move.txt"
)

// PlayFile plays one ply in file mode. If it fails, the folder has no move file.
func (a Agent) PlayFile(folder string) error {
	boardPath, movePath := filepath.Join(folder, BoardFile), filepath.Join(folder, MoveFile)
	if err := os.Remove(movePath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	read, err := record.ReadFile(boardPath, a.Rules)
	if err != nil {
		return err
	}
	read.Game.SetRules(a.Rules)
	if position := read.Game.Position(); !position.CanMove() {
		return fmt.Errorf("%s: %v has no legal move", boardPath, position.Turn())
	}
	return atomicfile.Write(movePath, []byte(MoveText(a.Player.Choose(read.Game, a.allowanceIn(read)))))
}

// allowanceIn works the clock out from a board file's timestamps. They may be
// missing, or in seconds, as one version of the platform writes them. So if they
// show next to no time, each earlier ply is taken to have used its allowance.
func (a Agent) allowanceIn(read record.Record) protocol.Allowance {
	whole := cmp.Or(read.Allowance, CourseClock)
	var stamped, allowed time.Duration
	for i := read.Game.Len() % 2; i < read.Game.Len(); i += 2 {
		allowed += a.Clock.Allowance(whole, whole-allowed, read.Game).Time
		if read.Elapsed != nil {
			stamped += max(0, read.Elapsed[i])
		}
	}
	if stamped < allowed/100 {
		guess := a.Clock.Allowance(whole, whole-allowed, read.Game)
		guess.Whole, guess.Left = 0, 0 // so this ply keeps to its allowance too
		return guess
	}
	return a.Clock.Allowance(whole, whole-stamped, read.Game)
}

// MoveText returns the content of a move file.
func MoveText(move cdc.Move) string {
	if move.IsFlip() {
		return fmt.Sprintf("1\n%v\n0\n0\n", move.To())
	}
	return fmt.Sprintf("0\n%v\n%v\n0\n", move.From(), move.To())
}

// ParseMoveText reads a move file as the platform does, by its first words.
func ParseMoveText(text string) (cdc.Move, error) {
	switch words := strings.Fields(text); {
	case len(words) >= 2 && words[0] == "1":
		square, err := cdc.ParseSquare(words[1])
		return cdc.NewMove(square, square), err
	case len(words) >= 3 && words[0] == "0":
		ply, err := cdc.ParsePly(words[1] + "-" + words[2])
		return ply.Move, err
	}
	return 0, errors.New("want 0 and two squares, or 1 and a square to flip")
}
