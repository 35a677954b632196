//go:build unix

package manual

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/kballard/go-shellquote"

	"darkchess/internal/base/bintest"
)

// programs is the bin/ of every page.
type programs struct {
	folder   string
	overview string
	// tried holds the commands that give the same on any page, and have been run.
	tried sync.Map
}

// install puts a script in the agent's place, which turns off what makes a short game slow.
// It copies experiments, since that looks for the engines beside its own file.
func install(t *testing.T) *programs {
	built, p := bintest.Folder(t), &programs{folder: t.TempDir()}
	entries, err := os.ReadDir(built)
	for _, entry := range entries {
		from, to := filepath.Join(built, entry.Name()), filepath.Join(p.folder, entry.Name())
		switch entry.Name() {
		case "agent":
			script := "#!/bin/sh\nexec " + shellquote.Join(from) + ` --hope off --tables off --hash-kb 64 "$@"`
			err = errors.Join(err, writeFile(to, []byte(script), 0o777))
		case "experiments":
			data, readErr := os.ReadFile(from)
			err = errors.Join(err, readErr, writeFile(to, data, 0o777))
		default:
			err = errors.Join(err, os.Symlink(from, to))
		}
	}
	if err == nil {
		p.overview, err = p.help("experiments")
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// writeFile lets no process start meanwhile. One that inherited the open file would keep it from being run.
func writeFile(path string, data []byte, mode os.FileMode) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, data, mode)
}

func (p *programs) has(name string) bool {
	info, err := os.Stat(filepath.Join(p.folder, name))
	return err == nil && !info.IsDir()
}

func (p *programs) isFirstTry(args []string) bool {
	_, tried := p.tried.LoadOrStore(strings.Join(args, " "), true)
	return !tried
}

func (p *programs) help(words ...string) (string, error) {
	said, err := exec.Command(filepath.Join(p.folder, words[0]), slices.Concat(words[1:], []string{"--help"})...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, said)
	}
	return string(said), nil
}

// lookUpFragment passes over any text that does not begin with one of the programs, or with a command of experiments.
func (p *programs) lookUpFragment(text string) error {
	words, err := shellquote.Split(strings.TrimPrefix(text, "bin/"))
	switch {
	case err != nil || len(words) < 2:
		return nil
	case p.has(words[0]):
		return p.lookUp(words)
	case strings.Contains(p.overview, "\n  "+words[0]+" "):
		return p.lookUp(append([]string{"experiments"}, words...))
	}
	return nil
}

var (
	commandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
	flagName    = regexp.MustCompile(`^--[a-z][a-z0-9-]*`)
	longSides   = strings.NewReplacer("--a-", "--agent-", "--b-", "--opponent-")
)

// lookUp is the check for a command that is not run: the program's help must know its name and its flags.
func (p *programs) lookUp(args []string) error {
	name := args[:1]
	if len(args) > 1 && commandName.MatchString(args[1]) {
		name = args[:2]
	}
	help, err := p.help(name...)
	for _, arg := range args {
		flag := longSides.Replace(flagName.FindString(arg))
		if err == nil && flag != "" && flag != "--help" && !regexp.MustCompile(flag+`[^a-z0-9-]`).MatchString(help) {
			err = fmt.Errorf("%s has no flag %s", strings.Join(name, " "), flag)
		}
	}
	return err
}
