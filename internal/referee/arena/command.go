package arena

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"darkchess/games/catalog"
	"darkchess/internal/protocol"

	"github.com/kballard/go-shellquote"
)

// quotedOrSpace finds the spaces between words that a shell does not know, such as the wide one of a Chinese keyboard.
var quotedOrSpace = regexp.MustCompile(`"(\\.|[^"\\])*"|'[^']*'|\\.|[\r\p{Z}]`)

// hideSeparators puts NUL, which no command holds, for each separator of folders: on Windows a backslash escapes nothing.
func hideSeparators(command string) string {
	return strings.ReplaceAll(command, string(filepath.Separator), "\x00")
}

// splitWords splits a command into words as a shell would, but expands nothing.
func splitWords(command string) (words []string, err error) {
	words, err = shellquote.Split(quotedOrSpace.ReplaceAllStringFunc(hideSeparators(command), func(part string) string {
		if strings.TrimSpace(part) == "" {
			return " "
		}
		return part
	}))
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "\x00", string(filepath.Separator))
	}
	return words, err
}

// splitCommand is splitWords, but keeps a bare path whole: if it holds spaces,
// it has lost its quotes to the user's own shell.
func splitCommand(folder, command string) ([]string, error) {
	if strings.ContainsAny(command, `/\`) && isFile(within(folder, command)) {
		return []string{command}, nil
	}
	return splitWords(command)
}

// commandLine is an engine's command, taken apart: "[PREFIX:][cd FOLDER &&] WORDS".
type commandLine struct {
	prefix mode
	// folder is where the engine runs, and its paths start. It is empty for the harness's own.
	folder string
	words  []string
}

var changeFolder = regexp.MustCompile(`^\s*cd\s+((?:"[^"]*"|'[^']*'|\\.|[^"'])+?)\s*(?:&&|;)\s*`)

// parseCommand returns the words even of a command that needs a shell, since a journal may hold one.
func parseCommand(text string) (line commandLine, err error) {
	line.prefix, text = cutPrefix(text)
	if found := changeFolder.FindStringSubmatch(text); found != nil {
		folder, err := splitWords(found[1])
		if err != nil {
			return line, err
		}
		if line.folder, text = strings.Join(folder, " "), text[len(found[0]):]; line.prefix == plainMode {
			line.prefix, text = cutPrefix(text)
		}
	}
	line.words, err = splitCommand(line.folder, text)
	switch {
	case err != nil:
	case len(line.words) == 0:
		err = errors.New("the command is empty")
	case line.words[0] == "cd":
		err = errors.New(`to give an engine a working folder, write "cd FOLDER && COMMAND", once`)
	case line.words[0] != text || !isFile(within(line.folder, text)):
		err = line.refuseShellSyntax(text)
	}
	return line, err
}

// String returns a command that is taken apart as this one was.
func (l commandLine) String() string {
	text := string(l.prefix)
	if l.folder != "" {
		text += "cd " + quote(l.folder) + " && "
	}
	for _, word := range l.words {
		text += quote(word) + " "
	}
	return strings.TrimSuffix(text, " ")
}

// quote uses no backslash, which escapes nothing on Windows.
func quote(word string) string {
	if word != "" && !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'\\;&|<>(`", r) }) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
}

// within returns the path that a program in a folder means.
func within(folder, path string) string {
	if folder == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func isBundledName(name string) bool {
	return slices.ContainsFunc(variants(""), func(v Variant) bool { return name == v.Traits().Engine || name == v.Traits().Baseline })
}

// locate returns a command's words with its program's path. A user's program is its own search engine.
func locate(folder string, words []string) ([]string, error) {
	if catalog.Replaced() && words[0] == catalog.SearchEngine {
		self, err := Self()
		return append([]string{self}, words...), err
	}
	path, err := findProgram(folder, words[0])
	return append([]string{path}, words[1:]...), err
}

func findProgram(folder, name string) (path string, err error) {
	if folder != "" {
		if _, err := os.ReadDir(folder); err != nil {
			return "", fmt.Errorf("its working folder: %w", err)
		}
	}
	isPath := filepath.Base(name) != name
	switch {
	case isBundledName(name):
		return FindBundled(name)
	case isPath && folder != "":
		if name, err = filepath.Abs(within(folder, name)); err != nil {
			return "", err
		}
	}
	if path, err = exec.LookPath(name); err != nil && !isPath && isFile(within(folder, name)) {
		return "", fmt.Errorf("%q is not in PATH: for the file in its folder, write %q", name, "./"+name)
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

// FindBundled returns the path of one of our engines, which lie beside the running program.
func FindBundled(name string) (string, error) {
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
	switch name, value := lastFlag(words, protocol.BudgetFlags...); name {
	case "time":
		budget.Time, _ = time.ParseDuration(value)
	case "playouts":
		budget.Playouts, _ = strconv.Atoi(value)
	case "iterations":
		budget.Iterations, _ = strconv.Atoi(value)
	}
	return budget
}
