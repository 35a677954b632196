package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/base/bintest"
	"darkchess/internal/cli"
)

// A trial says how to run a command quickly, among the files of [newFixture].
type trial struct {
	args string
	// flags, unless nil, stands in for trying each flag on a command that is slow or never ends.
	// It must name every flag that takes text, and is true for the outputs.
	flags map[string]bool
	// files are what such a command writes into the folder of an output flag.
	files []string
}

const (
	shortGames = " --rules hw2:2 --boards board.txt"
	quickGames = " --a baseline --playouts 1" + shortGames
)

var trials = map[string]trial{
	"match":      {args: "--games 2" + quickGames},
	"tournament": {args: "--games 2 --b baseline" + quickGames},
	"sweep":      {args: "sweep.toml" + shortGames},
	"study":      {args: "sweep.toml" + shortGames},
	"ablate":     {args: "--preset classic --games 2 --playouts 1 --set memory=1" + shortGames},
	"prng":       {args: "--games 0 --timed-games 0 --timings 2 --timing 1ms --test-numbers 65536"},
	"sprt":       {args: "--games 2" + quickGames},
	"tune":       {args: "--preset classic --vary c=0.1,1 --games 4 --step-games 4 --confirm 0 --playouts 1 --set memory=1" + shortGames},
	"perfect":    {args: "--c 1 --playouts 1 --positions 2"},
	"selfplay":   {args: "--games 1 --nodes 1 --table-pieces 0 --workers 1 --weights weights.bin"},
	"fit":        {args: "--samples games.samples --from weights.bin --rate 0.0001 --workers 1"},
	"fit-hope":   {args: "run"},
	"learn": {args: "--rounds 1 --games 2 --nodes 1 --table-pieces 0 --test-games 2 --test-nodes 1 --rate 0.0001 --workers 1 " +
		"--from weights.bin --samples games.samples"},
	"tables":     {args: "--pieces 2 --out tables"},
	"analyze":    {args: "--playouts 1 --memory 1 board.txt"},
	"boards":     {args: "--count 1 --fairness-games 2 --max-bias 0.5 --ranking-pairs 1 --playouts 1"},
	"perft":      {args: "--depth 1 board.txt"},
	"verify":     {args: "board.txt"},
	"speed":      {args: "--time 1ms board.txt"},
	"export":     {args: "short"},
	"rate":       {args: "short"},
	"postmortem": {args: "--nodes 1000 short"},
	"report":     {args: "--results summaries --prose prose"},
	"worker":     {flags: map[string]bool{"engine": false, "name": false}},
	"serve":      {flags: map[string]bool{"runs": false, "listen": false, "host": false}},
	"submission": {
		args:  "--id b01234567 --report mine.pdf",
		flags: map[string]bool{"out": true, "id": false, "course": false, "preset": false, "report": false},
		files: []string{"b01234567.zip"},
	},
	"homework": {
		args: "--id b01234567 --within 1s --studies . --prose prose board.txt",
		flags: map[string]bool{"out": true, "id": false, "boards": false, "opponent": false, "studies": false,
			"preset": false, "prose": false, "title": false, "author": false, "font": false},
		files: []string{"b01234567.zip", "report.pdf", "plan.txt", "plots/bench.png"},
	},
}

// Every command has these beside its inputs.
const journalFile, notesFile = "short/journal.jsonl", "notes.txt"

// TestNoOutputReplacesAnInputOrAJournal gives every flag that takes text a new name, and so
// finds those that write. It points each at the command's inputs, a journal and a foreign file.
// It also puts links to those in the place of each file that the command wrote.
func TestNoOutputReplacesAnInputOrAJournal(t *testing.T) {
	t.Parallel()
	fixture := newFixture(t)
	for _, command := range cli.NewRoot().Commands() {
		t.Run(command.Name(), func(t *testing.T) {
			t.Parallel()
			how, known := trials[command.Name()]
			if !known {
				t.Fatal("add this command to the table of trials")
			}
			s := scene{t: t, args: append([]string{command.Name()}, strings.Fields(how.args)...), files: map[string]string{}}
			for path, data := range fixture {
				top, _, _ := strings.Cut(path, "/")
				if slices.Contains(s.args, top) || path == journalFile || path == notesFile || path == "sweep.toml" {
					s.files[path] = data
				}
			}
			outputs := s.findOutputs(command, how)
			t.Log("outputs:", outputs)
			for flag, files := range outputs {
				s.misdirect(flag, files)
			}
		})
	}
}

// A scene runs one command, each time in a new folder with the same files.
type scene struct {
	t     *testing.T
	args  []string
	files map[string]string
}

const probe = "probe"

// findOutputs returns each output flag, with some of the files that it writes when its value is [probe].
func (s scene) findOutputs(command *cobra.Command, how trial) map[string][]string {
	outputs := map[string][]string{}
	if how.flags == nil {
		if _, said, err := s.run(nil); err != nil {
			s.t.Fatalf("the trial fails: %v\n%s", err, said)
		}
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		kind := flag.Value.Type()
		// The flags of a NATS server would have the command look for one.
		if strings.HasPrefix(flag.Name, "nats") || kind == "bool" || kind == "duration" || strings.Contains(kind, "int") || strings.HasPrefix(kind, "float") {
			return
		}
		if how.flags != nil {
			if writes, listed := how.flags[flag.Name]; !listed {
				s.t.Errorf("say in the table of trials whether --%s is an output", flag.Name)
			} else if writes {
				for _, file := range how.files {
					outputs[flag.Name] = append(outputs[flag.Name], probe+"/"+file)
				}
			}
			return
		}
		after, _, _ := s.run(nil, "--"+flag.Name, probe)
		seen := map[string]bool{".lock": true} // one file of each extension is enough
		for _, path := range slices.Sorted(maps.Keys(after)) {
			if strings.Contains(path, probe) && !seen[filepath.Ext(path)] {
				outputs[flag.Name], seen[filepath.Ext(path)] = append(outputs[flag.Name], path), true
			}
		}
	})
	return outputs
}

func (s scene) misdirect(flag string, written []string) {
	precious := []string{journalFile, notesFile}
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		if top, _, _ := strings.Cut(path, "/"); slices.Contains(s.args, top) && !slices.Contains(precious, path) {
			precious = append(precious, path)
		}
	}
	for _, target := range precious {
		if flag != "name" { // a name is no path
			s.mustRefuse(nil, "--"+flag, target)
		}
	}
	// A round of learning checks its samples when it begins.
	written = slices.DeleteFunc(written, func(path string) bool { return strings.Contains(path, "round-") })
	// Each written file and each precious one is in some link, and both kinds of link take turns.
	for i := 0; len(written) > 0 && i < max(len(written), len(precious)); i++ {
		path, target, link := written[i%len(written)], precious[i%len(precious)], []func(string, string) error{os.Symlink, os.Link}[i%2]
		if filepath.Base(path) == filepath.Base(target) { // a link to a journal resumes its run
			target = notesFile
		}
		s.mustRefuse(func(dir string) error {
			return errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o777), link(filepath.Join(dir, target), filepath.Join(dir, path)))
		}, "--"+flag, probe)
	}
}

var refusal = regexp.MustCompile(`cannot write|not a directory|not a journal|no journal is beside it|as the history of`)

// mustRefuse wants the command to fail before any work, and every file to be as it was.
func (s scene) mustRefuse(arrange func(dir string) error, args ...string) {
	var before map[string]string
	after, said, err := s.run(func(dir string) (err error) {
		if arrange != nil {
			err = arrange(dir)
		}
		before = readTree(s.t, dir)
		return err
	}, args...)
	for path, data := range before {
		if after[path] != data {
			s.t.Errorf("%v changed %s\n%s", args, path, said)
		}
	}
	for path, data := range after {
		// A study opens its journal, which gets a header, before it knows its folder.
		if _, was := before[path]; !was && data != "" && (filepath.Ext(path) != ".jsonl" || strings.Count(data, "\n") > 1) {
			s.t.Errorf("%v went to work, and wrote %s\n%s", args, path, said)
			break
		}
	}
	if err == nil || !refusal.Match(said) {
		s.t.Errorf("%v was not refused, among %v\n%s", args, slices.Sorted(maps.Keys(before)), said)
	}
}

// run returns the files afterwards, and what the command said.
func (s scene) run(arrange func(dir string) error, args ...string) (map[string]string, []byte, error) {
	dir := s.t.TempDir()
	writeTree(s.t, dir, s.files)
	if arrange != nil {
		if err := arrange(dir); err != nil {
			s.t.Fatal(err)
		}
	}
	said, err := runIn(s.t, dir, slices.Concat(s.args, args)...)
	return readTree(s.t, dir), said, err
}

func runIn(t *testing.T, dir string, args ...string) ([]byte, error) {
	command := exec.Command(bintest.Program(t, "experiments"), args...)
	command.Dir = dir
	return command.CombinedOutput()
}

func newFixture(t *testing.T) map[string]string {
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{
		notesFile:       "Dear reader",
		"board.txt":     "KG--/----/-C--/-p--/-k--/----/--n-/P--- b",
		"sweep.toml":    "kind = 'sweep'\npreset = 'classic'\ngames = 2\nplayouts = 1\n[set]\nmemory = 1\n[vary]\nc = [1, 2]",
		"prose/text.md": "Our words.",
		"mine.pdf":      "%PDF-1.4",
		"weights.bin":   string(must(os.ReadFile("../internal/ai/eval/weights.bin"))),
	})
	for _, args := range []string{
		"match --games 100 --sparse --a baseline --playouts 1 --rules hw2:10 --out run",
		"match --games 2 --out short --summary summaries/short.json --a baseline --playouts 1 --b-playouts 2 --boards board.txt",
		"selfplay --games 4 --nodes 1 --table-pieces 0 --workers 1 --out .",
	} {
		if said, err := runIn(t, dir, strings.Fields(args)...); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, said)
		}
	}
	files := readTree(t, dir)
	files["games.samples"] = files[filepath.Base(must(filepath.Glob(filepath.Join(dir, "*.samples")))[0])]
	maps.DeleteFunc(files, func(path, _ string) bool { return strings.Contains(path, "/records/") || filepath.Ext(path) == ".lock" })
	return files
}

func writeTree(t *testing.T, dir string, files map[string]string) {
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(data), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// readTree gives a link the content of its target.
func readTree(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
