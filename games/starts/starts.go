// Package starts reads the start positions of side games, for this project's programs. It is no part of the promised library.
package starts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"darkchess/games"
	"darkchess/internal/base/linefile"
)

// Usual stands for a game's usual start, whose own text may be empty.
const Usual = "start"

// Start is a position of a file.
type Start struct {
	// Line is zero for a diagram.
	Line  int
	State games.State
}

// Parse reads a position on one line, or [Usual].
func Parse(game *games.Game, position string) (games.State, error) {
	if position == Usual {
		position = ""
	}
	return game.Parse(position)
}

// Advance plays what a journal keeps for a ply: a move, and after a space any outcome of chance that was then due.
// With no move, it plays the outcome that a start awaits, if any.
func Advance(state games.State, ply string) error {
	for i, word := range strings.Fields(ply) {
		if i > 0 && !games.AwaitsChance(state) {
			return fmt.Errorf("%.40q is more than one move", ply)
		}
		move, err := state.ParseMove(word)
		if err != nil {
			return err
		}
		state.Play(move)
	}
	if games.AwaitsChance(state) {
		return fmt.Errorf("%.40q lacks its outcome of chance", ply)
	}
	return nil
}

// Read reads a file with a position on each line, or with one diagram. No game is over in them.
func Read(game *games.Game, path string) ([]Start, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	var read []linefile.Line
	for i, line := range strings.Split(text, "\n") {
		if line != "" {
			read = append(read, linefile.Line{Number: i + 1, Text: line})
		}
	}
	if game.IsDiagram != nil && game.IsDiagram(text) {
		read = []linefile.Line{{Text: text}}
	}
	var (
		starts   []Start
		problems []error
	)
	const mostProblems = 10
	for _, line := range read {
		state, err := Parse(game, line.Text)
		if err == nil && state.Result().Over() {
			err = fmt.Errorf("the game is over already (%s)", state.Result().Ending)
		}
		switch {
		case err == nil:
			starts = append(starts, Start{line.Number, state})
		case line.Number == 0:
			return nil, fmt.Errorf("%s: %w", path, err)
		case len(problems) < mostProblems:
			problems = append(problems, fmt.Errorf("%s: line %d: %w", path, line.Number, err))
		}
	}
	return starts, errors.Join(problems...)
}

// ReadText returns a file's text. Its comments are blanked, so that every line keeps its number.
func ReadText(path string) (string, error) {
	const largest = 16 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	var lines []string
	limited := &io.LimitedReader{R: file, N: largest}
	err = linefile.Each(limited, func(line linefile.Line) error {
		if line.Err != nil {
			return fmt.Errorf("line %d: %w", line.Number, line.Err)
		}
		lines = append(append(lines, make([]string, line.Number-1-len(lines))...), line.Text)
		return nil
	})
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", path, err)
	case limited.N == 0:
		return "", fmt.Errorf("%s is over 16 MB, too large for a list of positions", path)
	case len(lines) == 0:
		return "", fmt.Errorf("%s holds no position", path)
	}
	return strings.Join(lines, "\n"), nil
}
