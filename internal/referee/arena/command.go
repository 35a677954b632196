package arena

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/internal/protocol"
)

// splitWords splits a command into words as a shell would, honouring quotes
// and backslashes, but expands nothing.
func splitWords(command string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	for letters := []rune(command); len(letters) > 0; letters = letters[1:] {
		switch r := letters[0]; {
		case r == '\\' && len(letters) > 1 && escapes(letters[1], quote):
			letters = letters[1:]
			word.WriteRune(letters[0])
			inWord = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, inWord = r, true
		case quote == 0 && unicode.IsSpace(r):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is never closed", quote)
	}
	if inWord {
		words = append(words, word.String())
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// escapes reports whether a backslash before next is an escape, and not
// itself. On Windows it separates folders.
func escapes(next, quote rune) bool {
	if runtime.GOOS == "windows" || quote == '\'' {
		return false
	}
	return quote == 0 || next == '"' || next == '\\'
}

// splitCommand is splitWords, but keeps a bare path whole: if it holds spaces,
// it has lost its quotes to the user's own shell.
func splitCommand(command string) ([]string, error) {
	if strings.ContainsAny(command, `/\`) && isFile(command) {
		return []string{command}, nil
	}
	return splitWords(command)
}

func isChessEngine(name string) bool { return name == "agent" || name == "baseline" }

func isBundledName(name string) bool {
	return isChessEngine(name) || name == catalog.SearchEngine || slices.ContainsFunc(catalog.All(), func(g *games.Game) bool { return g.Engine == name })
}

func findProgram(name string) (string, error) {
	if isBundledName(name) {
		return findBundled(name)
	}
	path, err := exec.LookPath(name)
	if err != nil && filepath.Base(name) == name && isFile(name) {
		return "", fmt.Errorf("%q is not in PATH: for the file in this folder, write %q", name, "./"+name)
	}
	return path, err
}

// Self returns the path of this program, behind any link. The bundled engines lie beside it.
func Self() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(self)
}

func findBundled(name string) (string, error) {
	self, err := Self()
	if err != nil {
		return "", err
	}
	path, err := exec.LookPath(filepath.Join(filepath.Dir(self), name))
	if err != nil {
		return "", fmt.Errorf("there is no %s beside %s: build both with make, or give the engine's path", name, self)
	}
	return path, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// lastFlag finds the last of some flags, in any spelling that Go's flag package
// accepts. The name is empty if there is none.
func lastFlag(words []string, names ...string) (name, value string) {
	for i, word := range words {
		key, inline, hasInline := strings.Cut(word, "=")
		bare := strings.TrimLeft(key, "-")
		switch {
		case bare == key || !slices.Contains(names, bare):
		case hasInline:
			name, value = bare, inline
		case i+1 < len(words):
			name, value = bare, words[i+1]
		}
	}
	return name, value
}

// budgetIn returns the budget that a bundled engine's flags set, if any.
// The engine itself has refused a malformed one.
func budgetIn(words []string) (budget protocol.Budget) {
	switch name, value := lastFlag(words, "time", "playouts"); name {
	case "time":
		budget.Time, _ = time.ParseDuration(value)
	case "playouts":
		budget.Playouts, _ = strconv.Atoi(value)
	}
	return budget
}
