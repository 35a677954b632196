//go:build unix

package manual

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/interp"
)

// This file has the ways to run a command that a small budget alone does not tame.

// runRecipe has make print a target's commands, and runs those by their own rules. The programs are built already.
func (r *reader) runRecipe(ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	if _, err := exec.LookPath("make"); err != nil {
		return r.skip(ctx, args, "needs make")
	}
	if !r.programs.isFirstTry(args) {
		return nil
	}
	recipe, err := inFolder(ctx, project, slices.Concat(args, []string{"-n", "-s", "-o", "all", "-o", "need-go"})...)
	if err != nil {
		return err
	}
	return r.runScript(recipe, slices.DeleteFunc(args, func(arg string) bool { return !strings.Contains(arg, "=") })...)
}

// runInProject is for a command that reads the sources, and writes nothing there.
func (r *reader) runInProject(ctx context.Context, args []string, _ interp.ExecHandlerFunc) (err error) {
	if r.programs.isFirstTry(args) {
		_, err = inFolder(ctx, project, args...)
	}
	return err
}

// buildExample builds the program that lies beside the page.
func (r *reader) buildExample(ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	if !strings.HasPrefix(r.page.path, "examples/") {
		return r.skip(ctx, args, inTutorial)
	}
	// As files of this module, and with the flags of make, it reuses the packages that were compiled for bin/.
	folder := filepath.Dir(r.page.path)
	files, _ := filepath.Glob(filepath.Join(project, folder, "*.go"))
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	build := []string{"env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", filepath.Join(r.folder, filepath.Base(folder))}
	_, err := inFolder(ctx, project, append(build, files...)...)
	return err
}

func inFolder(ctx context.Context, folder string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	// A make that started the tests would pass its own variables on.
	command.Dir, command.Stderr, command.Env = folder, &complaint, append(os.Environ(), "MAKEFLAGS=")
	said, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, &complaint)
	}
	return string(said), nil
}

var testFunction = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Example)\w*)`)

// findTests checks that each package of a "go test" has a test that the command selects.
func (r *reader) findTests(ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	selected, err := regexp.Compile(args[max(slices.Index(args, "-run"), slices.Index(args, "-bench"))+1])
	if err != nil {
		return err
	}
	for _, folder := range args {
		if !strings.HasPrefix(folder, "./") {
			continue
		}
		var sources []byte
		files, _ := filepath.Glob(filepath.Join(project, folder, "*_test.go"))
		for _, file := range files {
			source, _ := os.ReadFile(file)
			sources = append(sources, source...)
		}
		if !slices.ContainsFunc(testFunction.FindAllSubmatch(sources, -1), func(found [][]byte) bool { return selected.Match(found[1]) }) {
			return fmt.Errorf("no test matches %s in %s", selected, folder)
		}
	}
	return r.skip(ctx, args, "runs tests or benchmarks, which exist")
}

// visitViewer starts the viewer on a free port, fetches its page, and stops it.
func (r *reader) visitViewer(ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	server := exec.CommandContext(ctx, args[0], append(args[1:], "--listen", "127.0.0.1:0")...)
	server.Dir, server.Stderr = r.folder, interp.HandlerCtx(ctx).Stderr
	out, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	greeting, _ := bufio.NewReader(out).ReadString('\n')
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(greeting))
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		err = errors.New("the viewer answers " + response.Status)
	}
	return errors.Join(err, response.Body.Close())
}

// beginProof wants the prover to say that it can resume, since a small budget proves nothing.
func (r *reader) beginProof(ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	if _, err := inFolder(ctx, r.folder, args...); err != nil && !strings.Contains(err.Error(), "the same command resumes it") {
		return err
	}
	return nil
}

// drawReportOnce runs only the first command that builds the whole report, which has no small budget.
func (r *reader) drawReportOnce(ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	if r.programs.isFirstTry(args[:2]) {
		return execute(ctx, args)
	}
	return r.skip(ctx, append([]string{"experiments"}, args[1:]...), "is slow, and another command has built the report")
}

// checkStudies makes a dry run of several files, whose games would be too many.
func (*reader) checkStudies(ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	if at := slices.Index(args, "--within"); at >= 0 {
		args = slices.Delete(args, at, at+2)
	}
	return execute(ctx, append(args, "--dry-run"))
}
