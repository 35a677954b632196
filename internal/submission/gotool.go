package submission

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// goModule and goPackage are the parts of `go list -json` that matter here.
type goModule struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
}

type goPackage struct {
	ImportPath, Dir string
	Module          *goModule // nil in the standard library

	GoFiles, SFiles, HFiles, EmbedFiles, IgnoredGoFiles, IgnoredOtherFiles []string
}

// sources returns the package's code for every platform, without its tests.
func (p goPackage) sources() []string {
	all := slices.Concat(p.GoFiles, p.SFiles, p.HFiles, p.IgnoredGoFiles, p.IgnoredOtherFiles)
	return slices.DeleteFunc(all, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}

// folder returns the package's place in the trimmed module.
func (p goPackage) folder() string {
	if !p.Module.Main {
		return "vendor/" + p.ImportPath
	}
	return "." + strings.TrimPrefix(p.ImportPath, p.Module.Path)
}

// runGo runs the go command in a folder, with env added to the environment.
func runGo(ctx context.Context, folder string, env []string, args ...string) ([]byte, error) {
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

// goList returns what `go list -json` says about modules or packages.
func goList[T goModule | goPackage](ctx context.Context, folder string, env []string, args ...string) ([]T, error) {
	output, err := runGo(ctx, folder, env, append([]string{"list", "-json", "-buildvcs=false"}, args...)...)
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

func platformEnv(platform string) []string {
	system, architecture, _ := strings.Cut(platform, "/")
	return []string{"GOOS=" + system, "GOARCH=" + architecture}
}
