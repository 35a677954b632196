// Command weights makes all that the homework agent has learned: from nothing, on one thread, and within the
// course's 30 minutes. It reads no learned file. Package preprocess has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/experiment/preprocess"
)

func main() {
	runtime.GOMAXPROCS(1)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stderr)
	if stop(); errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; the files are as they were")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "weights:", err)
		os.Exit(1)
	}
}

const bundledFolder = "internal/ai/learned/files"

func run(ctx context.Context, args []string, log io.Writer) error {
	flags := flag.NewFlagSet("weights", flag.ExitOnError)
	folder := flags.String("out", bundledFolder, "the `folder` for weights.bin and hope.bin")
	share := flags.Float64("share", 1, "do only this `share` of the work, for a trial; it needs --out")
	_ = flags.Parse(args) // which exits if it fails
	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("%q is not a flag", flags.Arg(0))
	case !(*share > 0 && *share <= 1):
		return errors.New("--share must be above 0, and at most 1")
	case *share < 1 && filepath.Clean(*folder) == filepath.FromSlash(bundledFolder):
		return errors.New("--share needs --out, or a trial would replace the agent's own files")
	}
	if err := prepare(*folder); err != nil {
		return err
	}
	began := time.Now()
	good, model, err := preprocess.All(ctx, *share, progressBar(log, began))
	if fmt.Fprintln(log); err != nil {
		return err
	}
	if err := errors.Join(atomicfile.Write(filepath.Join(*folder, "weights.bin"), good.Encode()), atomicfile.Write(filepath.Join(*folder, "hope.bin"), model.Encode())); err != nil {
		return err
	}
	fmt.Fprintf(log, "Made weights.bin and hope.bin in %s, in %v.\n", *folder, time.Since(began).Round(time.Second))
	return nil
}

// prepare makes sure, before the work, that the folder is there and that nothing in it would be lost. The agent's own
// files can always be made again. A weights.bin anywhere else may be from hours of `experiments fit`.
func prepare(folder string) error {
	if filepath.Clean(folder) == filepath.FromSlash(bundledFolder) {
		if _, err := os.Stat(folder); err != nil {
			return fmt.Errorf("run this in the folder of go.mod, or give --out: %w", err)
		}
		return nil
	}
	for _, name := range []string{"weights.bin", "hope.bin"} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s is there already: move it, or give another --out", filepath.Join(folder, name))
		}
	}
	return os.MkdirAll(folder, 0o777)
}

// progressBar returns a function that redraws one line at each percent. A library's would add more to the zip than the zip has room for.
func progressBar(log io.Writer, began time.Time) func(step string, done float64) {
	const width = 25
	shown := ""
	return func(step string, done float64) {
		if bar := fmt.Sprintf("%-29s [%-*s] %3d%%", step, width, strings.Repeat("#", int(done*width)), int(100*done)); bar != shown {
			shown = bar
			fmt.Fprintf(log, "\r%s  %-7v", bar, time.Since(began).Round(time.Second))
		}
	}
}
