package pack

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
)

// Module is what `go list -json` says of one.
type Module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
}

// Package is what `go list -json` says of one.
type Package struct {
	ImportPath, Dir string
	Module          *Module // nil in the standard library

	GoFiles, SFiles, HFiles, EmbedFiles, IgnoredGoFiles, IgnoredOtherFiles []string
}

// Sources returns the package's code for every platform, without its tests.
func (p Package) Sources() []string {
	all := slices.Concat(p.GoFiles, p.SFiles, p.HFiles, p.IgnoredGoFiles, p.IgnoredOtherFiles)
	return slices.DeleteFunc(all, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}

// Go runs the go command in a folder, with env added to the environment.
func Go(ctx context.Context, folder string, env []string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = folder
	command.Env = slices.Concat(command.Environ(), []string{"CGO_ENABLED=0", "GOWORK=off"}, env)
	var diagnostics bytes.Buffer
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(diagnostics.Bytes()))
	}
	return output, nil
}

// List returns what `go list -json` says about modules or packages.
func List[T Module | Package](ctx context.Context, folder string, env []string, args ...string) ([]T, error) {
	// Asked for every field, Go would hash all the sources, to say whether they are stale.
	var fields []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		fields = append(fields, field.Name)
	}
	output, err := Go(ctx, folder, env, append([]string{"list", "-json=" + strings.Join(fields, ","), "-buildvcs=false"}, args...)...)
	if err != nil {
		return nil, err
	}
	var items []T
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var item T
		if err := decoder.Decode(&item); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		items = append(items, item)
	}
	return items, nil
}

// PlatformEnv returns the variables that make Go build for a platform such as "linux/amd64".
func PlatformEnv(platform string) []string {
	system, architecture, _ := strings.Cut(platform, "/")
	return []string{"GOOS=" + system, "GOARCH=" + architecture}
}
