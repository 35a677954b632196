// Command dist writes the release's archives and their checksums. `make dist` runs it.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
)

func main() {
	out := flag.String("out", "dist", "the `folder` to write to")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64", "the `platforms` to build for")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := write(ctx, *out, strings.Fields(*platforms), flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

// write makes an archive of the programs for each platform, and lists them in the form that `sha256sum -c` reads.
func write(ctx context.Context, out string, platforms, programs []string) error {
	outputs := []output.File{{Path: filepath.Join(out, "SHA256SUMS"), Kind: output.Checksums}}
	for _, platform := range platforms {
		outputs = append(outputs, output.File{Path: filepath.Join(out, archiveName(platform)), Kind: output.Release})
	}
	if err := output.Check(nil, outputs...); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, data, err := archive(ctx, platform, programs)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		path := filepath.Join(out, name)
		if err := atomicfile.Write(path, data); err != nil {
			return err
		}
		fmt.Println(path)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return atomicfile.Write(outputs[0].Path, sums)
}
