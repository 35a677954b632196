//go:build unix

package manual

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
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
