package submission

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"darkchess/internal/release/pack"
)

// programs are those that the zip builds.
var programs = []string{"./agent", "./weights"}

// platforms are those whose imports and embedded files are followed. The first
// is the course's.
var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// forReading are the packages that the zip holds though its programs do not import them.
// Beside the learned files, 2 MB has no room for the rest of the harness.
var forReading = []string{"./baseline", "./internal/results/randtest", "./internal/results/stats"}

// module is the part of the project that the programs import.
type module struct {
	project pack.Module
	// files is the module's root folder. Its dependencies are under vendor/.
	files pack.Tree
	// harness is the source of the packages that are only for reading.
	harness pack.Tree
	// vendored lists the packages taken from each dependency.
	vendored map[pack.Module][]string
	// built lists the packages that the programs import on the course's platform.
	built []string
	// goVersion is the oldest Go that builds it.
	goVersion string
	// tooNew is why Go 1.22 is not enough, or nil.
	tooNew error
}

// trimModule returns an edition's module, which it has seen to build.
func trimModule(ctx context.Context, folder string, e edition) (*module, error) {
	projects, err := pack.List[pack.Module](ctx, folder, nil, "-m")
	if err != nil {
		return nil, err
	}
	if len(projects) != 1 || projects[0].Dir == "" {
		return nil, errors.New("the zip is made from the sources: run this inside the project's folder")
	}
	m := &module{project: projects[0], files: pack.Tree{}, harness: pack.Tree{}, vendored: map[pack.Module][]string{}}
	imported, err := m.addPrograms(ctx)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(m.setPreset(e.Preset), m.chooseLearned(e)); err != nil {
		return nil, err
	}
	if err := m.addHarness(ctx, imported); err != nil {
		return nil, err
	}
	if err := m.files.CopyLicences(".", m.project); err != nil {
		return nil, err
	}
	for dependency := range m.vendored {
		if err := m.files.CopyLicences("vendor/"+dependency.Path, dependency); err != nil {
			return nil, err
		}
	}
	return m, m.lowerGoVersion(ctx)
}

// addPrograms copies the programs and all that they import, and returns their paths.
func (m *module) addPrograms(ctx context.Context) (map[string]bool, error) {
	imported := map[string]bool{}
	for _, platform := range platforms {
		packages, err := pack.List[pack.Package](ctx, m.project.Dir, pack.PlatformEnv(platform), append([]string{"-deps"}, programs...)...)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			if p.Module == nil {
				continue
			}
			if !p.Module.Main {
				p.IgnoredGoFiles, p.IgnoredOtherFiles = nil, nil // no room for a dependency's other platforms
			}
			if err := m.files.CopyIn(folderOf(p), p.Dir, slices.Concat(p.Sources(), p.EmbedFiles)); err != nil {
				return nil, err
			}
			if !p.Module.Main && !imported[p.ImportPath] {
				m.vendored[*p.Module] = append(m.vendored[*p.Module], p.ImportPath)
			}
			if imported[p.ImportPath] = true; platform == platforms[0] {
				m.built = append(m.built, p.ImportPath)
			}
		}
	}
	return imported, nil
}

func (m *module) addHarness(ctx context.Context, imported map[string]bool) error {
	// The harness is only read, so it need not build: hence -e and -find.
	packages, err := pack.List[pack.Package](ctx, m.project.Dir, nil, append([]string{"-e", "-find"}, forReading...)...)
	if err != nil {
		return err
	}
	for _, p := range packages {
		if imported[p.ImportPath] || p.Module == nil {
			continue
		}
		if err := m.harness.CopyIn(folderOf(p), p.Dir, p.Sources()); err != nil {
			return err
		}
	}
	return nil
}

// folderOf returns a package's place in the trimmed module.
func folderOf(p pack.Package) string {
	if !p.Module.Main {
		return "vendor/" + p.ImportPath
	}
	return "." + strings.TrimPrefix(p.ImportPath, p.Module.Path)
}
