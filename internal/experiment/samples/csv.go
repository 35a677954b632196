package samples

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/chess/record"
)

var columns = []string{
	"file", "game", "ply", "position", "hidden", "quiet", "move", "best",
	"red_win", "red_lead", "black_win", "black_lead",
	"result_red_win", "result_red_lead", "result_black_win", "result_black_lead", "adjudicated",
}

// WriteCSV writes a row for each ply of some sample files, and holds one file at a time.
// Warn hears of each file that is skipped.
func WriteCSV(ctx context.Context, w io.Writer, files []string, warn func(error)) error {
	out, readAny := csv.NewWriter(w), false
	if err := out.Write(columns); err != nil {
		return err
	}
	for _, file := range files {
		games, err := Read(file)
		if err != nil {
			warn(Skipped(err))
			continue
		}
		readAny = true
		for i, game := range games {
			if err := cmp.Or(out.WriteAll(game.rows(file, i+1)), ctx.Err()); err != nil {
				return err
			}
		}
	}
	if !readAny {
		return errors.New("no sample file could be read")
	}
	out.Flush()
	return out.Error()
}

func (g *Game) rows(file string, number int) [][]string {
	rows, position := make([][]string, len(g.Plies)), g.Start
	outcome := append(g.Result.cells(), strconv.FormatBool(g.Adjudicated))
	for i, board := range g.Boards() {
		ply := g.Plies[i]
		rows[i] = append(append([]string{
			printable.Cell(file), strconv.Itoa(number), strconv.Itoa(i + 1),
			record.Cell(position.String()), hiddenLetters(position), strconv.Itoa(int(board.Quiet)),
			ply.String(), ply.Best.String(),
		}, ply.Value.cells()...), outcome...)
		position = position.After(ply.Ply)
	}
	return rows
}

// hiddenLetters lists the face-down pieces, which a position's text does not tell after a capture.
func hiddenLetters(position cdc.Position) (letters string) {
	for piece, count := range position.Setup().Hidden {
		letters += strings.Repeat(cdc.Piece(piece).String(), count)
	}
	return letters
}

// cells has five decimals, which tell apart all that a file's 16 bits do.
func (v Value) cells() (cells []string) {
	for _, share := range [...]float32{v[cdc.Red].Win, v[cdc.Red].Lead, v[cdc.Black].Win, v[cdc.Black].Lead} {
		cells = append(cells, strconv.FormatFloat(float64(share), 'f', 5, 32))
	}
	return cells
}
