package submission

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
)

const agentPackage = "./agent"

// platforms are those whose imports and embedded files are followed. The first
// is the course's.
var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// beyondHomework matches the packages that no result of the report rests on.
var beyondHomework = regexp.MustCompile(`/(games|catalog|sideplayer|perfect|lines|cluster|viewer)(/|$)`)

// module is the part of the project that the agent imports.
type module struct {
	project goModule
	// files is the module's root folder. Its dependencies are under vendor/.
	files tree
	// harness is the source of the project's other packages.
	harness tree
	// vendored lists the packages taken from each dependency.
	vendored map[goModule][]string
}

func trimModule(ctx context.Context, folder string) (*module, error) {
	projects, err := goList[goModule](ctx, folder, nil, "-m")
	if err != nil {
		return nil, err
	}
	if len(projects) != 1 || projects[0].Dir == "" {
		return nil, errors.New("the zip is made from the sources: run this inside the project's folder")
	}
	m := &module{project: projects[0], files: tree{}, harness: tree{}, vendored: map[goModule][]string{}}
	imported, err := m.addAgent(ctx)
	if err != nil {
		return nil, err
	}
	if err := m.addHarness(ctx, imported); err != nil {
		return nil, err
	}
	if err := m.addLicences(".", m.project); err != nil {
		return nil, err
	}
	for dependency := range m.vendored {
		if err := m.addLicences("vendor/"+dependency.Path, dependency); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// addAgent copies the agent and all that it imports, and returns their paths.
func (m *module) addAgent(ctx context.Context) (map[string]bool, error) {
	imported := map[string]bool{}
	for _, platform := range platforms {
		packages, err := goList[goPackage](ctx, m.project.Dir, platformEnv(platform), "-deps", agentPackage)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			if p.Module == nil {
				continue
			}
			if err := m.files.copyIn(p.folder(), p.Dir, slices.Concat(p.sources(), p.EmbedFiles)); err != nil {
				return nil, err
			}
			if !p.Module.Main && !imported[p.ImportPath] {
				m.vendored[*p.Module] = append(m.vendored[*p.Module], p.ImportPath)
			}
			imported[p.ImportPath] = true
		}
	}
	return imported, nil
}

func (m *module) addHarness(ctx context.Context, imported map[string]bool) error {
	// The harness is only read, so it need not build: hence -e and -find.
	packages, err := goList[goPackage](ctx, m.project.Dir, nil, "-e", "-find", "./...")
	if err != nil {
		return err
	}
	for _, p := range packages {
		if imported[p.ImportPath] || p.Module == nil || beyondHomework.MatchString(p.ImportPath) {
			continue
		}
		if err := m.harness.copyIn(p.folder(), p.Dir, p.sources()); err != nil {
			return err
		}
	}
	return nil
}

func (m *module) addLicences(prefix string, owner goModule) error {
	entries, err := os.ReadDir(owner.Dir)
	if err != nil {
		return fmt.Errorf("find the licence of %s: %w", owner.Path, err)
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if names == nil {
		return fmt.Errorf("%s has no licence file to pass on with its code", owner.Path)
	}
	return m.files.copyIn(prefix, owner.Dir, names)
}
