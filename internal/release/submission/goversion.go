package submission

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/release/pack"
)

// oldestMinor is the floor, Go 1.22. Under an older version loop variables mean
// something else, so the code could build and yet be wrong.
const oldestMinor = 22

// lowerGoVersion declares the module for the oldest Go that accepts its code.
func (m *module) lowerGoVersion(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "submission-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // a leftover does the zip no harm
	for minor := oldestMinor; ; minor++ {
		m.goVersion = "1." + strconv.Itoa(minor)
		m.declare()
		if err := m.files.Unpack(folder); err != nil {
			return err
		}
		err := m.checkBuild(ctx, folder)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case version.Compare("go"+m.goVersion, version.Lang("go"+m.project.GoVersion)) >= 0:
			return fmt.Errorf("the agent and the weights program do not build on their own: %w", err)
		case minor == oldestMinor:
			m.tooNew = fmt.Errorf("a grader with Go %s, as in Ubuntu 24.04, cannot build the zip: %w", m.goVersion, err)
		}
	}
}

// declare writes go.mod and the list of vendored packages that must agree with it.
func (m *module) declare() {
	var goMod, list strings.Builder
	fmt.Fprintf(&goMod, "module %s\n\ngo %s\n", m.project.Path, m.goVersion)
	byPath := func(a, b pack.Module) int { return cmp.Compare(a.Path, b.Path) }
	for _, dependency := range slices.SortedFunc(maps.Keys(m.vendored), byPath) {
		fmt.Fprintf(&goMod, "\nrequire %s %s\n", dependency.Path, dependency.Version)
		fmt.Fprintf(&list, "# %s %s\n## explicit; go %s\n", dependency.Path, dependency.Version, m.goVersion)
		fmt.Fprintln(&list, strings.Join(slices.Sorted(slices.Values(m.vendored[dependency])), "\n"))
	}
	m.files["go.mod"], m.files["vendor/modules.txt"] = []byte(goMod.String()), []byte(list.String())
}

// checkBuild builds the module in folder for the course's platform, offline. The
// compiler holds the code to the declared language, and vet holds it to that
// version's standard library. With -trimpath, the cache serves any such folder.
func (m *module) checkBuild(ctx context.Context, folder string) error {
	env := append(pack.PlatformEnv(platforms[0]), "GOFLAGS=-mod=vendor -buildvcs=false -trimpath", "GOPROXY=off")
	if _, err := pack.Go(ctx, folder, env, append([]string{"build", "-ldflags=-s"}, programs...)...); err != nil {
		return err
	}
	// "..." leaves out vendor/, so the packages are listed by name.
	_, err := pack.Go(ctx, folder, env, append([]string{"vet", "-stdversion"}, m.built...)...)
	return err
}
