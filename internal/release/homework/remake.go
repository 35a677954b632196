package homework

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/release/pack"
)

const remakeFile, learnedFolder = "remade.json", "internal/ai/learned/files"

// Weights is the agent's learned files, which a student may remake.
type Weights struct {
	// Project is any folder of the project's module, and Folder the homework's.
	Project, Folder string
}

// A Record tells of a run of the weights program, so that the report can say so for as long as its files are in use.
type Record struct {
	Version int `json:"remake_version"`
	// Program and Files are the digests of the program, and of what it made.
	Program string  `json:"program"`
	Files   string  `json:"files"`
	Seconds float64 `json:"seconds"`
}

const remakeVersion = 1

// Output returns the file of the record.
func (w Weights) Output() output.File {
	return output.File{Path: filepath.Join(w.Folder, remakeFile), Kind: output.Remake}
}

// Remade returns how long it took to remake the files that are in the project now, or zero if that was not done.
func (w Weights) Remade(ctx context.Context) (time.Duration, error) {
	record, err := w.current(ctx)
	return time.Duration(record.Seconds * float64(time.Second)), err
}

// current returns the record, unless the files have changed since.
func (w Weights) current(ctx context.Context) (Record, error) {
	record, err := w.Record()
	if err != nil || record == (Record{}) {
		return Record{}, err
	}
	root, err := w.root(ctx)
	if err != nil {
		return Record{}, err
	}
	if files, _ := learnedDigest(root); files != record.Files { // missing files have changed too
		return Record{}, nil
	}
	return record, nil
}

// Record reads the last run of the weights program. It is zero if there was none.
func (w Weights) Record() (record Record, err error) {
	data, err := os.ReadFile(w.Output().Path)
	if errors.Is(err, fs.ErrNotExist) {
		return record, nil
	}
	if err == nil && (json.Unmarshal(data, &record) != nil || record.Version != remakeVersion) {
		err = fmt.Errorf("%s is damaged, or of a later release: delete it, and remake the weights", w.Output().Path)
	}
	return record, err
}

// Remake runs the weights program, unless it has made these very files before. If they come out
// different, it builds the agent again at a path, since the agent holds a copy of them.
func (w Weights) Remake(ctx context.Context, agent string, progress io.Writer) error {
	root, err := w.root(ctx)
	if err != nil {
		return err
	}
	run := func(name string, args ...string) error {
		command := exec.CommandContext(ctx, name, args...)
		command.Dir, command.Stdout, command.Stderr, command.Env = root, progress, progress, append(os.Environ(), "CGO_ENABLED=0")
		if err := command.Run(); err != nil {
			return fmt.Errorf("remaking the weights: %s: %w", filepath.Base(name), err)
		}
		return nil
	}
	build := func(pkg, to string) error { return run("go", "build", "-trimpath", "-buildvcs=false", "-o", to, pkg) }

	scratch, err := os.MkdirTemp("", "weights")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // A leftover does no harm.
	program, record := filepath.Join(scratch, "weights"+filepath.Ext(agent)), Record{Version: remakeVersion}
	if err := build("./weights", program); err != nil {
		return err
	}
	if record.Program, err = digestOf(program); err != nil {
		return err
	}
	if earlier, err := w.current(ctx); err != nil || earlier.Program == record.Program {
		return err
	}
	before, _ := learnedDigest(root) // they may have been deleted
	began := time.Now()
	if err := run(program); err != nil {
		return err
	}
	record.Seconds = time.Since(began).Seconds()
	if record.Files, err = learnedDigest(root); err == nil && record.Files != before {
		err = build("./agent", agent)
	}
	if err != nil {
		return err
	}
	data, _ := json.MarshalIndent(record, "", "  ") // plain fields
	return atomicfile.Write(w.Output().Path, append(data, '\n'))
}

func (w Weights) root(ctx context.Context) (string, error) {
	out, err := pack.Go(ctx, w.Project, nil, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return "", fmt.Errorf("finding the project's folder with go: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}

func learnedDigest(root string) (string, error) {
	return digestOf(filepath.Join(root, learnedFolder, "weights.bin"), filepath.Join(root, learnedFolder, "hope.bin"))
}

func digestOf(paths ...string) (string, error) {
	digest := sha256.New()
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		digest.Write(data)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)), nil
}
