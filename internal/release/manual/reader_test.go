//go:build unix

package manual

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A reader does what one page says, from top to bottom, in a folder of its own.
type reader struct {
	t        *testing.T
	programs *programs
	page     page
	folder   string
}

// follow returns what went wrong with a page's commands.
func follow(t *testing.T, programs *programs, p page) (faults error) {
	r := &reader{t, programs, p, t.TempDir()}
	if err := r.furnish(); err != nil {
		return err
	}
	for _, c := range p.code {
		if err := r.read(c); err != nil {
			faults = errors.Join(faults, fmt.Errorf("\n%s\nfails: %w", strings.TrimSpace(c.text), err))
		}
	}
	return faults
}

// furnish copies the project's files, since a command could write through a link.
func (r *reader) furnish() error {
	own, err := txtar.ParseFile("testdata/reader.txtar")
	if err != nil {
		return err
	}
	err = os.Symlink(r.programs.folder, filepath.Join(r.folder, "bin"))
	for _, file := range own.Files {
		err = errors.Join(err, r.write(file.Name, file.Data))
	}
	for _, name := range []string{"boards", "report", "results", "studies"} {
		err = errors.Join(err, os.CopyFS(filepath.Join(r.folder, name), os.DirFS(filepath.Join(project, name))))
	}
	return err
}

// fetch copies any further file of the project that a command names.
func (r *reader) fetch(args []string) (err error) {
	for _, arg := range args {
		if _, missing := os.Stat(filepath.Join(r.folder, arg)); missing == nil || !filepath.IsLocal(arg) || strings.HasPrefix(arg, "runs/") {
			continue
		}
		if data, absent := os.ReadFile(filepath.Join(project, arg)); absent == nil {
			err = errors.Join(err, r.write(arg, data))
		}
	}
	return err
}

func (r *reader) write(name string, data []byte) error {
	path, mode := filepath.Join(r.folder, name), os.FileMode(0o666)
	if strings.HasPrefix(string(data), "#!") {
		mode = 0o777
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), writeFile(path, data, mode))
}

var (
	// fileName is a block's first comment, if that holds nothing but a file's name.
	fileName = regexp.MustCompile(`^(?:#!.*\n)?# (\w[\w/-]*\.\w+)\n`)
	prompted = regexp.MustCompile(`(?m)^\$ (.*\n)`)
	// likeCommands tells commands from other text, in a block that does not say which it is.
	likeCommands = regexp.MustCompile(`(?m)^(bin/|\./|(make|go|experiments)( |$)|[a-z]\S* (\S+ )*--[a-z])`)
	likeCommand  = regexp.MustCompile(`^(bin/\S+|\./\S+|make|go) `)
	// fragment matches a command that is only named, or that has a placeholder.
	fragment = regexp.MustCompile(`^(bin/\S+|go) [a-z-]+$|[ =/](N|[A-Z]{2,})([ ./]|$)|=( |$)|\w\.\.\.|…`)
)

func (r *reader) read(c code) error {
	switch name := fileName.FindStringSubmatch(c.text); {
	case c.inline && likeCommand.MatchString(c.text) && !fragment.MatchString(c.text):
		return r.runScript(c.text)
	case c.inline:
		return r.programs.lookUpFragment(c.text)
	case name != nil:
		return r.write(name[1], []byte(c.text))
	case prompted.MatchString(c.text): // the other lines are output
		script := ""
		for _, line := range prompted.FindAllStringSubmatch(c.text, -1) {
			script += line[1]
		}
		return r.runScript(script)
	case c.language == "sh" || c.language == "bash" || c.language == "shell" || c.language == "" && likeCommands.MatchString(c.text):
		return r.runScript(c.text)
	}
	return nil
}
