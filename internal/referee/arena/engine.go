package arena

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"darkchess/internal/base/version"
	"darkchess/internal/protocol"
)

// Engine is a command that has been found to start. The command may begin with
// its protocol and its working folder: see [commandLine].
// Its exported fields identify it in a journal.
type Engine struct {
	// Name is what jobs call the engine.
	Name string `json:"name"`
	// Command is as the user wrote it.
	Command string `json:"command"`
	// Program and Version are its replies to name and version, if its protocol has them.
	Program string `json:"program"`
	Version string `json:"version"`
	// Checksum is the SHA-256 of its binary, followed by any script that it runs. It also covers the
	// programs behind a wrapper, and the weights and settings that a foreign engine is given.
	Checksum string `json:"sha256"`

	folder string
	words  []string
	watch  *watch
}

// NewEngine starts a command once, to learn what it is. The command is split
// like shell words, but no shell runs it. A first word such as "agent" or "baseline"
// means the bundled binary beside the running executable.
func NewEngine(ctx context.Context, name, command string, limits Limits) (Engine, error) {
	return Engine{Name: name, Command: command}.Try(ctx, nil, limits)
}

func (e *Engine) identify(ctx context.Context, limits Limits, flags []string) (err error) {
	line, err := parseCommand(e.Command)
	if err != nil {
		return err
	}
	e.folder, e.words = line.folder, line.words
	if program, _ := fill([]string{e.folder, e.words[0]}, flags); program[0] != e.folder || program[1] != e.words[0] {
		return errors.New("a placeholder cannot stand for the program or its folder: a tournament compares programs")
	}
	answers := !e.anonymous() || isBundledName(e.words[0])
	if e.words, err = locate(e.folder, e.words); err != nil {
		return err
	}
	if e.watch == nil {
		e.watch = newWatch()
	}
	c := &contestant{words: e.wordsWith(flags), limits: limits}
	if answers {
		if e.Program, e.Version, err = e.greet(ctx, c); err != nil {
			return err
		}
	}
	if e.Bundled() && strings.HasSuffix(e.Version, version.WithSettings) {
		return errSettingsFile
	}
	if e.Checksum, err = e.fingerprint(flags, c.running); err != nil || e.anonymous() {
		return err
	}
	c.version = e.Version
	return e.checkStarted(flags, c)
}

// BundledName returns the program's name, such as "agent", if the engine is one of this
// project's, wherever its binary lies. Otherwise it is empty.
func (e Engine) BundledName() string {
	if name, ours := strings.CutPrefix(e.Program, version.NamePrefix); ours && isBundledName(name) {
		return name
	}
	return ""
}

// Bundled reports whether the engine has a [Engine.BundledName]. Only those are given flags.
func (e Engine) Bundled() bool { return e.BundledName() != "" }

func (e Engine) line() commandLine {
	line, _ := parseCommand(e.Command) // NewEngine has refused a malformed one
	return line
}

// Words returns the engine's program and its arguments.
func (e Engine) Words() []string { return e.line().words }

// Folder returns the engine's working folder, or "" if it has the harness's.
func (e Engine) Folder() string { return e.line().folder }

// WithFlags returns the engine's command with some more words at its end.
func (e Engine) WithFlags(flags ...string) string {
	line := e.line()
	line.words = append(line.words, flags...)
	return line.String()
}

// Parameters returns what a player's flags set, by name, and a bundled engine's own flags too.
func (e Engine) Parameters(flags []string) map[string]string {
	values := map[string]string{}
	if e.Bundled() {
		words := e.Setting(nil)
		for _, word := range words {
			name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
			if found, value := lastFlag(words, name); found != "" && strings.HasPrefix(word, "-") && unicode.IsLetter(rune(found[0])) {
				values[name] = value
			}
		}
	}
	for flag := range slices.Chunk(flags, 2) {
		values[strings.TrimPrefix(flag[0], "--")] = flag[len(flag)-1]
	}
	return values
}

// Preset returns the bundled agent's preset, or "" for any other engine.
func (e Engine) Preset() string {
	if e.BundledName() != "agent" {
		return ""
	}
	_, preset := lastFlag(e.Words(), "preset")
	return cmp.Or(preset, "default")
}

// Budget returns what the engine really plays with when it is offered a
// budget: one in its own command wins, and a foreign engine takes none.
func (e Engine) Budget(offered protocol.Budget) protocol.Budget {
	if !e.Bundled() {
		return protocol.Budget{}
	}
	if own := budgetIn(e.Words()); own != (protocol.Budget{}) {
		return own
	}
	return offered
}

// commandFor returns the words that start the engine for one game. Flags go at
// the end, so that a wrapper such as taskset passes them on.
func (e Engine) commandFor(player Player, job Job, seed uint64) []string {
	words, flags := fill(e.words, player.Flags)
	if !e.Bundled() {
		return words
	}
	offer := func(name, value string) {
		if given, _ := lastFlag(e.words, name); given == "" {
			words = append(words, "--"+name, value)
		}
	}
	offer("seed", strconv.FormatUint(seed, 10))
	for flag := range slices.Chunk(job.Variant().flags(job), 2) {
		offer(flag[0], flag[1])
	}
	switch e.mode() {
	case fileMode:
		words = append(words, "--file-mode")
	case wakasagiMode:
		words = append(words, "--protocol", "wakasagi")
	}
	if name, value := e.Budget(player.Budget).Flag(); name != "" {
		offer(name, value)
	}
	return append(words, flags...)
}
