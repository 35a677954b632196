package arena

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/base/version"
	"darkchess/internal/protocol"
)

// Engine is a command that has been found to start. A prefix of the command may name
// its protocol: see mode.go.
// Its exported fields identify it in a journal.
type Engine struct {
	// Name is what jobs call the engine.
	Name string `json:"name"`
	// Command is as the user wrote it.
	Command string `json:"command"`
	// Program and Version are its replies to name and version, if its protocol has them.
	Program string `json:"program"`
	Version string `json:"version"`
	// Checksum is the SHA-256 of its binary, followed by any script that it runs.
	Checksum string `json:"sha256"`

	words []string
	files []engineFile
}

type engineFile struct {
	path     string
	modified time.Time
}

// NewEngine starts a command once, to learn what it is. The command is split
// like shell words, but no shell runs it. A first word such as "agent" or "baseline"
// means the bundled binary beside the running executable.
func NewEngine(ctx context.Context, name, command string, limits Limits) (Engine, error) {
	return Engine{Name: name, Command: command}.Try(ctx, nil, limits)
}

func (e *Engine) identify(ctx context.Context, limits Limits, flags []string) (err error) {
	if e.words, err = splitCommand(e.Command[len(e.prefix()):]); err != nil || len(e.words) == 0 {
		return cmp.Or(err, errors.New("the command is empty"))
	}
	if program, _ := fill(e.words[:1], flags); program[0] != e.words[0] {
		return errors.New("a placeholder cannot stand for the program: a tournament compares programs")
	}
	answers := e.mode() != fileMode && e.mode() != socketMode || isBundledName(e.words[0])
	if e.words[0], err = findProgram(e.words[0]); err != nil {
		return err
	}
	words, rest := fill(e.words, flags)
	e.files = programFiles(words)
	if e.Checksum, err = checksum(e.files); err != nil || !answers {
		return err
	}
	e.Program, e.Version, err = e.greet(ctx, &contestant{words: append(words, rest...), limits: limits})
	return err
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

// Words returns the engine's command, split into words.
func (e Engine) Words() []string {
	words, _ := splitCommand(e.Command[len(e.prefix()):]) // NewEngine has refused a malformed one
	return words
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
	if e.mode() == fileMode {
		words = append(words, "--file-mode")
	}
	if budget := e.Budget(player.Budget); budget.Playouts > 0 {
		offer("playouts", strconv.Itoa(budget.Playouts))
	} else if budget.Time > 0 {
		offer("time", budget.Time.String())
	}
	return append(words, flags...)
}

// checkUnchanged fails if the engine was rebuilt during the run, since each
// game starts it afresh and the results would mix two programs.
func (e Engine) checkUnchanged() error {
	if slices.Equal(programFiles(e.words), e.files) {
		return nil
	}
	sum, err := checksum(e.files)
	if err == nil && sum != e.Checksum {
		err = fmt.Errorf("%q was rebuilt during the run: give a copy of the binary to keep building meanwhile", e.Command)
	}
	return err
}

var programName = regexp.MustCompile(`(?i)\.(exe|jar|js|mjs|lua|pl|py|rb|sh)$`)

// programFiles returns the files that make up a command's program: the binary,
// its first argument, and any that is executable or named like a program.
// Other files are left out, since they may be logs.
func programFiles(words []string) []engineFile {
	var files []engineFile
	for i, word := range words {
		info, err := os.Stat(word)
		if err == nil && info.Mode().IsRegular() && (i <= 1 || info.Mode()&0o111 != 0 || programName.MatchString(word)) {
			files = append(files, engineFile{word, info.ModTime()})
		}
	}
	return files
}

func checksum(files []engineFile) (string, error) {
	hash := sha256.New()
	for _, file := range files {
		f, err := os.Open(file.path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, f)
		_ = f.Close()
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
