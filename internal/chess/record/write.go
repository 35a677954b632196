package record

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"darkchess/cdc"
)

// Write writes a record in the layout of the course's 2021 server. Names and the
// result are cut to one short line each. Timestamps are written if Elapsed has a
// time for every ply.
func Write(w io.Writer, r Record) error {
	out := bufio.NewWriter(w) // remembers the first error for Flush
	fmt.Fprint(out, "INITIAL")
	if r.NamesRules { // the course's tools skip the title, but find all else by counting lines
		fmt.Fprintf(out, " (rules %v)", r.Game.Rules())
	}
	fmt.Fprintln(out)
	fmt.Fprintln(out, "*", formatDate(r.Started, "Jan"))
	writeGame(out, r)
	if result := oneLine(r.Result); result != "" {
		if strings.HasPrefix(result, resultPrefix) || !isResult(newLine(0, "* "+result).text) {
			result = resultPrefix + result
		}
		fmt.Fprintln(out, "*", result)
	}
	fmt.Fprintln(out, "* Comment 0 0")
	if len(r.Elapsed) == r.Game.Len() {
		writeTimestamps(out, r.Started, append([]time.Duration{0}, r.Elapsed...))
	}
	return out.Flush()
}

// Write2016 writes a record as the 2016 platform's board.txt. That has no result,
// and stamps each ply but not the start.
func Write2016(w io.Writer, r Record) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "*", formatDate(r.Started, "January"))
	writeGame(out, r)
	fmt.Fprintln(out, "* Comment 0 0")
	writeTimestamps(out, r.Started, r.Elapsed)
	return out.Flush()
}

// Diagram returns a board file for a position, as a person would type it.
func Diagram(position cdc.Position) string {
	var text strings.Builder
	text.WriteString("  a b c d\n")
	for rank := cdc.NumRanks - 1; rank >= 0; rank-- {
		fmt.Fprint(&text, rank+1)
		for file := range cdc.NumFiles {
			fmt.Fprint(&text, " ", position.At(cdc.NewSquare(file, rank)))
		}
		fmt.Fprintln(&text)
	}
	if position.Turn() != cdc.NoColor {
		fmt.Fprintln(&text, position.Turn(), "to move")
	}
	if position.Bitboard(cdc.FaceDown) != 0 && position.Bitboard(cdc.Empty) != 0 {
		fmt.Fprintln(&text, strings.Trim(fmt.Sprint(position.Setup().Hidden), "[]"), " # face down: KGMRNCPkgmrncp")
	}
	return text.String()
}

// Cell returns a position's line with dots for its empty squares, since a
// spreadsheet takes a cell that begins with a dash for a formula.
func Cell(line string) string { return strings.ReplaceAll(line, cdc.Empty.String(), ".") }

func writeGame(out io.Writer, r Record) {
	fmt.Fprintln(out, "*", cmp.Or(formatName(r.Players[0]), "Player1"), "vs", cmp.Or(formatName(r.Players[1]), "Player2"))
	writeDiagram(out, r.Game.PositionAt(0))
	fmt.Fprintf(out, "* first %d\n", FirstMover(r.Game))
	fmt.Fprintln(out, "* time", formatAllowance(r.Allowance))
	writePlies(out, r.Game)
}

func writeDiagram(out io.Writer, position cdc.Position) {
	fmt.Fprint(out, "*")
	for piece := range cdc.Piece(cdc.NumPieces) {
		fmt.Fprint(out, " ", position.Hidden(piece))
	}
	fmt.Fprintln(out)
	for rank := cdc.NumRanks - 1; rank >= 0; rank-- {
		fmt.Fprint(out, "*")
		for file := range cdc.NumFiles {
			fmt.Fprint(out, " ", position.At(cdc.NewSquare(file, rank)))
		}
		fmt.Fprintln(out)
	}
}

// FirstMover returns the colour that played, or will play, the first ply.
func FirstMover(game *cdc.Game) cdc.Color {
	if game.Len() == 0 {
		return game.Position().Turn()
	}
	return game.PositionAt(1).Turn().Opponent()
}

func writePlies(out io.Writer, game *cdc.Game) {
	for i := 0; i < game.Len(); i += 2 {
		fmt.Fprintf(out, "* %d. %v", i/2+1, game.Ply(i))
		if i+1 < game.Len() {
			fmt.Fprint(out, " ", game.Ply(i+1))
		}
		fmt.Fprintln(out)
	}
}

func writeTimestamps(out io.Writer, started time.Time, elapsed []time.Duration) {
	stamp := max(0, started.UnixMilli())
	for i, spent := range elapsed {
		stamp += spent.Round(time.Millisecond).Milliseconds()
		fmt.Fprintf(out, "%d. %d\n", i, stamp)
	}
}

// formatName keeps a name from being split where the two players are.
func formatName(name string) string {
	words := strings.Fields(oneLine(name))
	for i, word := range words {
		if word == "vs" {
			words[i] = "vs."
		}
	}
	return strings.Join(words, " ")
}

// oneLine keeps free text from adding lines to a file or control codes to a terminal.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return isBlank(r) || unicode.IsControl(r) })
	return strings.TrimSpace(fmt.Sprintf("%.300s", strings.Join(words, " ")))
}
