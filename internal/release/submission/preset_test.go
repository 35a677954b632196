package submission

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"

	"darkchess/internal/experiment/preprocess"
)

func TestAZipHoldsAndDescribesOnlyWhatItsAgentMayPlayBy(t *testing.T) {
	t.Parallel()
	const (
		sha256OfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
		third       = "It took hours to learn"
	)
	minutes := fmt.Sprintf("about %d minutes", preprocess.Minutes)
	for _, c := range []struct{ course, preset, learned, says, omits string }{
		{"2021", "default", "files/hope.bin files/weights.bin", sha256OfABC + "  internal/ai/learned/files/weights.bin", third},
		{"2021", "classic", "", "There is none.", minutes},
		{"2016", "default", "eval/weights.bin files/hope.bin files/weights.bin", third, "There is none."},
		{"2016", "tournament", "eval/weights.bin files/hope.bin files/weights.bin", minutes, "There is none."},
		{"2016", "classic", "", "There is none.", third},
	} {
		t.Run(c.course+" "+c.preset, func(t *testing.T) {
			t.Parallel()
			options := toyOptions(t, map[string]string{"lib/used/used.go": "package used"})
			options.Course, options.Preset = c.course, c.preset
			_, archive := openZip(t, options)
			var learned []string
			for _, file := range archive.File {
				if folder, name := path.Split(file.Name); path.Ext(name) == ".bin" || path.Ext(name) == ".old" {
					learned = append(learned, path.Join(path.Base(folder), name))
				}
			}
			if got := strings.Join(learned, " "); got != c.learned {
				t.Errorf("it holds %q, want %q", got, c.learned)
			}
			read := func(name string) string {
				data, err := fs.ReadFile(archive, path.Join("b00000000", layouts[c.course].code, "src", name))
				check(t, err)
				return string(data)
			}
			if source := read("agent/preset.go"); !strings.Contains(source, `const preset = "`+c.preset+`"`) {
				t.Errorf("the agent's preset is:\n%s", source)
			}
			if readme := read("README.md"); !strings.Contains(readme, c.says) || strings.Contains(readme, c.omits) {
				t.Errorf("the README should say %q, and not %q:\n%s", c.says, c.omits, readme)
			}
		})
	}
}

func TestPresetsThatTheZipCannotHoldAreRefused(t *testing.T) {
	t.Parallel()
	options := toyOptions(t, map[string]string{"report.pdf": "%PDF-1.3 /Keywords (results bench=aa0d0636 preset default)"})
	for preset, want := range map[string]string{
		"tournament": "longer to learn than the course's 30 minutes",
		"clasic":     `"clasic" is not a preset`,
		"classic":    "describes the preset default, but the zip's agent would play classic",
	} {
		options.Preset = preset
		if _, err := Write(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", preset, err)
		}
	}
}

// The default agent cannot start without its learned files, so one that moves here plays classic.
func TestTheRealClassicZipPlaysWithNoLearnedFile(t *testing.T) {
	t.Parallel()
	run := realZip(t, classic)
	if output, err := run("", "make"); err != nil {
		t.Fatalf("make: %v\n%s", err, output)
	}
	if output, err := run(firstMove, "./exec.hw2"); err != nil || !strings.Contains(output, "=12 ") {
		t.Errorf("exec.hw2: got %v\n%s", err, output)
	}
	if output, err := run(firstMove, "./exec.hw2", "--preset", "default"); err == nil || !strings.Contains(output, "built without") {
		t.Errorf("exec.hw2 --preset default: got %v\n%s", err, output)
	}
}
