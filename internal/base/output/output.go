// Package output holds the rule for every file that a command writes: an output never
// replaces an input, a journal, or a file of another kind, and what took long to make is
// replaced only by asking for it. A command calls [Plan.Check] before its work begins.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"darkchess/internal/base/atomicfile"
)

// File is something that a command will write.
type File struct {
	Path string
	Kind Kind
	// Loss, unless nil, is asked about an earlier file of the same kind. It says what would
	// be lost with it, as in "holds weights that took long to fit", or returns "".
	Loss func() string
}

// Always is the Loss of a file that is never worthless.
func Always(loss string) func() string { return func() string { return loss } }

// Plan is what a command reads and writes.
type Plan struct {
	// Inputs may include paths that are empty or lead nowhere.
	Inputs  []string
	Outputs []File
	// Replace is the command's flag --replace, or nil if it has none. It accepts a Loss, and nothing else.
	Replace *bool
}

// Check refuses outputs that break the rule, that get in each other's way, or that cannot be written.
// Links are followed, so a file is the same by any name.
func Check(inputs []string, outputs ...File) error {
	return Plan{Inputs: inputs, Outputs: outputs}.Check()
}

// Check is the function [Check] for a command that has --replace.
func (p Plan) Check() error {
	targets, owners, writable := make([]string, len(p.Outputs)), map[string]File{}, map[string]bool{}
	for i, file := range p.Outputs {
		target, err := locate(file)
		if err == nil {
			err = p.checkEarlier(file, target)
		}
		if err == nil {
			err = checkWritable(target, file.Kind, writable)
		}
		if other, taken := owners[target]; err == nil && taken {
			err = fmt.Errorf("this command writes %s there. Choose another path", other.Kind.name())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", file.Path, err)
		}
		targets[i], owners[target] = target, file
	}
	for i, path := range targets {
		for ; path != filepath.Dir(path); path = filepath.Dir(path) {
			if outer, taken := owners[filepath.Dir(path)]; taken {
				return fmt.Errorf("cannot write both %s and %s, since one is inside the other. Choose another path", outer.Path, p.Outputs[i].Path)
			}
		}
	}
	return nil
}

// locate returns the one name of a file: absolute, and without links.
func locate(file File) (string, error) {
	if file.Kind != Folder && (file.Path == "" || os.IsPathSeparator(file.Path[len(file.Path)-1])) {
		return "", errors.New("a file's name is missing")
	}
	target, err := atomicfile.Target(file.Path)
	if err != nil || filepath.IsAbs(target) {
		return target, err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = atomicfile.Target(here)
	}
	return filepath.Join(here, target), err
}

// checkEarlier looks at what an output would replace.
func (p Plan) checkEarlier(file File, target string) error {
	if file.Kind != Journal && strings.EqualFold(filepath.Base(target), JournalName) {
		return errors.New("that is the name of a run's journal. Choose another path")
	}
	info, err := os.Stat(file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case file.Kind == Folder && !info.IsDir():
		return errors.New("it is not a folder")
	case file.Kind == Folder:
		return nil
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	}
	for _, input := range p.Inputs {
		if read, err := os.Stat(input); err == nil && os.SameFile(info, read) {
			return fmt.Errorf("that would replace %s, which this command reads. Choose another path", input)
		}
	}
	if info.Mode().Perm()&0o200 == 0 { // replacing by a rename would not mind
		return errors.New("it is read-only")
	}
	if info.Size() == 0 {
		return nil
	}
	return p.checkContent(file)
}

func (p Plan) checkContent(file File) error {
	const remedy = "Choose another path, or move that file away"
	found, err := KindOf(file.Path)
	switch {
	case err != nil:
		return err
	case found != file.Kind && found == Other:
		return fmt.Errorf("a file is there that is not %s. %s", file.Kind, remedy)
	case found != file.Kind:
		return fmt.Errorf("that would replace %s with %s. %s", found, file.Kind.name(), remedy)
	case file.Loss == nil || p.Replace != nil && *p.Replace:
		return nil
	}
	switch loss := file.Loss(); {
	case loss == "":
		return nil
	case p.Replace != nil:
		return fmt.Errorf("it %s. Choose another path, or add --replace", loss)
	default:
		return fmt.Errorf("it %s. %s", loss, remedy)
	}
}

// checkWritable tries the nearest folder that exists, unless it has been tried.
func checkWritable(folder string, kind Kind, tried map[string]bool) error {
	if kind != Folder {
		folder = filepath.Dir(folder)
	}
	for ; !tried[folder]; folder = filepath.Dir(folder) {
		tried[folder] = true
		trial, err := os.CreateTemp(folder, ".trial-")
		if err == nil {
			return errors.Join(trial.Close(), os.Remove(trial.Name()))
		}
		if _, missing := os.Stat(folder); missing == nil {
			return fmt.Errorf("%s takes no new file: %w", folder, errors.Unwrap(err))
		}
	}
	return nil
}
