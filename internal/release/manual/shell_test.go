//go:build unix

package manual

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// runScript is a shell that asks [reader.start] to start each program. Its error has what was printed.
func (r *reader) runScript(script string, variables ...string) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script+"\nwait"), "")
	if err != nil {
		return err
	}
	log, err := os.CreateTemp(r.folder, ".log")
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // it goes with the folder
	environment := append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.folder, "BIN=" + r.programs.folder}, variables...)
	shell, err := interp.New(interp.Dir(r.folder), interp.Env(expand.ListEnviron(environment...)), interp.Params("-e", "-o", "pipefail"),
		interp.StdIO(nil, log, log), interp.ExecHandlers(func(execute interp.ExecHandlerFunc) interp.ExecHandlerFunc {
			return func(ctx context.Context, args []string) error { return r.start(ctx, args, execute) }
		}))
	if err != nil {
		return err
	}
	// A command that has escaped its small budget must fail, and not run for hours.
	ctx, cancel := context.WithTimeout(r.t.Context(), 5*time.Minute)
	defer cancel()
	if err := shell.Run(ctx, parsed); err != nil {
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%w\n%s", err, said)
	}
	return nil
}

// start runs a command by its rule.
func (r *reader) start(ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	path, name := args[0], strings.TrimPrefix(args[0], "bin/")
	ours := r.programs.has(name)
	if ours {
		path, args[0] = filepath.Join(r.programs.folder, name), name
	}
	line := strings.Join(args, " ")
	at := slices.IndexFunc(rules, func(rule rule) bool { return regexp.MustCompile("^(" + rule.command + ")( |$)").MatchString(line) })
	if at < 0 {
		return fmt.Errorf("there is no rule for %s: say in rules_test.go how to run it, or why not", line)
	}
	rule := rules[at]
	if rule.skip != "" {
		return r.skip(ctx, args, rule.skip)
	}
	if err := r.fetch(args[1:]); err != nil {
		return err
	}
	if args = shrink(args, rule.small); rule.run != nil {
		args[0] = path
		return rule.run(r, ctx, args, execute)
	}
	return execute(ctx, append([]string{path}, args[1:]...))
}

func (r *reader) skip(ctx context.Context, args []string, reason string) (err error) {
	r.t.Logf("not run, since it %s: %s", reason, strings.Join(args, " "))
	if in := interp.HandlerCtx(ctx).Stdin; in != nil {
		_, err = io.Copy(io.Discard, in) // so that the start of a pipe can finish
	}
	if r.programs.has(args[0]) {
		err = errors.Join(err, r.programs.lookUp(args))
	}
	return err
}

// runRecipe has make print a target's commands, and runs those by their own rules. The programs are built already.
func runRecipe(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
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
func runInProject(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) (err error) {
	if r.programs.isFirstTry(args) {
		_, err = inFolder(ctx, project, args...)
	}
	return err
}

// buildExample builds the program that lies beside the page.
func buildExample(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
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
func findTests(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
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
func visitViewer(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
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
func beginProof(r *reader, ctx context.Context, args []string, _ interp.ExecHandlerFunc) error {
	if _, err := inFolder(ctx, r.folder, args...); err != nil && !strings.Contains(err.Error(), "the same command resumes it") {
		return err
	}
	return nil
}

// drawReportOnce runs only the first command that builds the whole report, which has no small budget.
func drawReportOnce(r *reader, ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	if r.programs.isFirstTry(args[:2]) {
		return execute(ctx, args)
	}
	return r.skip(ctx, append([]string{"experiments"}, args[1:]...), "is slow, and another command has built the report")
}

// checkStudies makes a dry run of several files, whose games would be too many.
func checkStudies(_ *reader, ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	if at := slices.Index(args, "--within"); at >= 0 {
		args = slices.Delete(args, at, at+2)
	}
	return execute(ctx, append(args, "--dry-run"))
}
