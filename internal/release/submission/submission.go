// Package submission makes the zip that a student hands in: the report, and the agent
// and its pre-processing as a small Go module that builds with no network. See docs/student.md.
package submission

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/present/report"
	"darkchess/internal/release/pack"
)

// MaxSize is the 2021 course's limit of 2 MB, in its stricter, decimal reading.
const MaxSize = 2_000_000

// Options says what goes into a zip, and where it is written.
type Options struct {
	// ID is the student id, in either case.
	ID string
	// Course is the year of the assignment: "2021", which is the default, or "2016".
	Course string
	// Preset is what the zip's agent plays when started with no arguments. Empty means the default.
	Preset string
	// Project is any folder inside the project's module.
	Project string
	// Report is the path of the report's PDF.
	Report string
	// Out is the folder that receives ID.zip.
	Out string
}

// Zip describes a written submission.
type Zip struct {
	Path string
	Size int
	// GoVersion is the oldest Go that builds it, such as "1.22".
	GoVersion string
	// TooNew says why Go 1.22 is not enough, or is nil.
	TooNew error
	// Report is the PDF that it holds.
	Report []byte
}

// layout is what a course wants in the zip's folder, beside the report.
type layout struct {
	// code is the folder of the Makefile, which builds Program.
	code, Program string
	// Start says how the program is run.
	Start   string
	maxSize int
	// faceDown says that the course's games begin face down, so its zip keeps the long-trained weights.
	faceDown bool
}

// An edition is the zip of one course and one preset.
type edition struct {
	layout
	Preset string
}

var layouts = map[string]layout{
	"2021": {".", "exec.hw2", "speaks MGTP", MaxSize, false},
	"2016": {"code", "search", "plays one ply in file mode, and with an address and a port a game in socket mode", math.MaxInt, true},
}

var studentID = regexp.MustCompile(`^[A-Za-z]\d\d[0-9A-Za-z]{6}$`)

func checkID(id string) error {
	if !studentID.MatchString(id) {
		return fmt.Errorf("%q is not a student id: want a letter, two digits and six more digits or letters, like b00000000", id)
	}
	return nil
}

// Output returns the zip's file.
func (o Options) Output() output.File {
	return output.File{Path: filepath.Join(o.Out, strings.ToLower(o.ID)+".zip"), Kind: output.Submission}
}

// edition checks the options that say which zip is wanted.
func (o Options) edition() (edition, error) {
	if err := checkID(o.ID); err != nil {
		return edition{}, err
	}
	course, known := layouts[cmp.Or(o.Course, "2021")]
	if !known {
		return edition{}, fmt.Errorf("%q is not a course: want 2021 or 2016", o.Course)
	}
	preset := cmp.Or(o.Preset, player.DefaultPreset)
	if preset == tournament && !course.faceDown {
		return edition{}, errors.New("the homework's zip cannot hold the preset tournament, whose weights took longer to learn " +
			"than the course's 30 minutes: want default or classic")
	}
	_, err := player.Preset(preset)
	return edition{course, preset}, err
}

// Check tries what [Write] can refuse before there is a report. It leaves Go's cache warm for it.
func Check(ctx context.Context, options Options) error {
	wanted, err := options.edition()
	if err == nil {
		_, err = trimModule(ctx, options.Project, wanted)
	}
	return err
}

// Write checks that the trimmed module builds, and writes the zip. If it fails,
// an earlier zip stays as it was.
func Write(ctx context.Context, options Options) (Zip, error) {
	wanted, err := options.edition()
	if err != nil {
		return Zip{}, err
	}
	if err := output.Check([]string{options.Report}, options.Output()); err != nil {
		return Zip{}, err
	}
	pdf, err := readReport(options.Report, wanted)
	if err != nil {
		return Zip{}, err
	}
	source, err := trimModule(ctx, options.Project, wanted)
	if err != nil {
		return Zip{}, err
	}
	code, err := source.describe(wanted)
	if err != nil {
		return Zip{}, err
	}
	code.Graft("src", source.files)
	// The go command passes over a folder whose name starts with an underscore.
	code.Graft("src/_harness", source.harness)
	folder := pack.Tree{"report.pdf": pdf}
	folder.Graft(wanted.code, code)
	archive, err := folder.Zip(strings.ToLower(options.ID))
	if err != nil {
		return Zip{}, err
	}
	if len(archive) >= wanted.maxSize {
		largest := folder.Largest()
		return Zip{}, fmt.Errorf("the zip would have %d bytes, and must stay under 2 MB (%d); its largest file is %s, with %d",
			len(archive), MaxSize, largest, len(folder[largest]))
	}
	path := options.Output().Path
	if err := atomicfile.Write(path, archive); err != nil {
		return Zip{}, err
	}
	return Zip{Path: path, Size: len(archive), GoVersion: source.goVersion, TooNew: source.tooNew, Report: pdf}, nil
}

func readReport(path string, wanted edition) ([]byte, error) {
	pdf, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the report, which `make report` builds: %w", err)
	}
	if !bytes.HasPrefix(pdf, []byte("%PDF-")) {
		return nil, fmt.Errorf("the report %s is not a PDF", path)
	}
	// No report is of tournament, which is the default's search with other weights.
	described := report.PresetOf(pdf)
	if described != "" && (described == classic) != (wanted.Preset == classic) {
		return nil, fmt.Errorf("the report %s describes the preset %s, but the zip's agent would play %s: give the report and the zip the same PRESET",
			path, described, wanted.Preset)
	}
	return pdf, nil
}
