// Package homework plans the way from a student's boards to the zip that is handed in:
// which of the harness's commands are still to run, and how long each may take.
package homework

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/present/figure"
	"darkchess/internal/present/report"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

const planFile, resultsFolder, plotsFolder = "plan.txt", "results", "plots"

// matchShare is the part of the time that the match is meant to take. The studies get what it leaves.
const matchShare = 0.2

// Plan is all that decides a homework's results.
type Plan struct {
	Within time.Duration
	Cores  int
	// Preset names the agent.
	Preset string
	// Folder gets the summaries, the plots, the report and the zip.
	Folder string
	// AgentBuild and OpponentBuild are the digests of the match's engines.
	AgentBuild, OpponentBuild string
	Opponent                  string
	// BoardPaths were read into Boards.
	BoardPaths []string
	Boards     []arena.Board
	StudyFiles []string
	// Budget, unless zero, replaces the studies'.
	Budget protocol.Budget
}

// Results returns the folder of the summaries.
func (p Plan) Results() string { return filepath.Join(p.Folder, resultsFolder) }

// Plots returns the folder of the plots.
func (p Plan) Plots() string { return filepath.Join(p.Folder, plotsFolder) }

func (p Plan) summaryPath(name string) string { return filepath.Join(p.Results(), name+".json") }

// Work is what is left of a plan.
type Work struct {
	Plan
	// Earlier is the folder that the results of another plan were moved to, or empty.
	Earlier   string
	matchDone bool
	tasksLeft []task
	// text describes the plan, and spent is how much of its time has gone, in this run and in earlier ones.
	text  string
	spent time.Duration
}

// read checks the study files. It returns their tasks, and their digest.
func (p Plan) read() (tasks []task, digest string, err error) {
	for _, file := range p.StudyFiles {
		t, err := p.readTask(file)
		if err != nil {
			return nil, "", err
		}
		tasks = append(tasks, t)
	}
	digest, err = digestOf(p.StudyFiles...)
	return tasks, digest, err
}

// summaryNames returns the match's, and those of some tasks.
func summaryNames(tasks []task) []string {
	names := []string{report.MatchName}
	for _, t := range tasks {
		names = append(names, t.name)
	}
	return names
}

// CheckOutputs applies the rule for outputs to the plan's files and to further ones.
// It leaves out the summaries, which are kept or moved aside, and never replaced.
func (p Plan) CheckOutputs(further ...output.File) error {
	tasks, _, err := p.read()
	if err != nil {
		return err
	}
	outputs := append([]output.File{{Path: filepath.Join(p.Folder, planFile), Kind: output.HomeworkPlan}, {Path: p.Results(), Kind: output.Folder}}, further...)
	for _, name := range summaryNames(tasks) {
		outputs = append(outputs, figure.Outputs(filepath.Join(p.Plots(), name))...)
	}
	return output.Check(slices.Concat(p.StudyFiles, p.BoardPaths), outputs...)
}

// Resume finds what an earlier run of the same plan has finished. It moves the results of another plan aside.
func (p Plan) Resume() (*Work, error) {
	tasks, digest, err := p.read()
	if err != nil {
		return nil, err
	}
	text := fmt.Sprintf("within %v\nagent %s\nopponent %s %q\nboards %s\nstudies %.16s\nplayouts %d\n",
		p.Within, p.AgentBuild, p.OpponentBuild, p.Opponent, paired.Digest(p.Boards), digest, p.Budget.Playouts)
	if p.Budget.Iterations > 0 {
		text += fmt.Sprintln("iterations", p.Budget.Iterations)
	}
	if p.presetFlag() != nil {
		text += fmt.Sprintln("preset", p.Preset)
	}
	record, err := os.ReadFile(filepath.Join(p.Folder, planFile))
	if errors.Is(err, fs.ErrNotExist) {
		if others, _ := os.ReadDir(p.Results()); len(others) > 0 {
			return nil, fmt.Errorf("%s holds results that are not a homework's: choose another --out", p.Results())
		}
	}
	w := &Work{Plan: p, text: text}
	if earlier, spent, _ := strings.Cut(string(record), spentKey); earlier == text {
		w.spent, _ = time.ParseDuration(strings.TrimSpace(spent)) // none, if the line is missing
	} else if w.Earlier, err = p.moveAside(summaryNames(tasks)); err != nil {
		return nil, err
	}
	w.matchDone, w.tasksLeft = p.isPlayed(report.MatchName), slices.DeleteFunc(tasks, func(t task) bool { return p.isPlayed(t.name) })
	return w, w.spend(0)
}

func (p Plan) isPlayed(name string) bool {
	_, err := os.Stat(p.summaryPath(name))
	return err == nil
}

// spentKey begins the last line of a plan's file.
const spentKey = "spent "

// spend notes time that has gone, so that a resumed run does not spend it again.
func (w *Work) spend(d time.Duration) error {
	w.spent += d
	return atomicfile.Write(filepath.Join(w.Folder, planFile), fmt.Appendln([]byte(w.text+spentKey), w.spent.Round(time.Millisecond)))
}

// moveAside keeps the summaries and plots of these names together with their plan. The report
// and the zip stay until there are new ones, so that there is always something to hand in.
func (p Plan) moveAside(names []string) (string, error) {
	var paths []string
	for _, name := range slices.Concat(names, ofOtherPreset(names)) {
		plot := filepath.Join(plotsFolder, name)
		paths = append(paths, filepath.Join(resultsFolder, name+".json"), plot+".png", plot+".svg", plot+".pdf")
	}
	aside, err := output.MoveAside(p.Folder, paths...)
	if aside == "" {
		return "", err
	}
	plan, err := os.ReadFile(filepath.Join(p.Folder, planFile))
	if errors.Is(err, fs.ErrNotExist) {
		return aside, nil
	}
	// It is copied, since results without a plan would not be taken for a homework's.
	return aside, errors.Join(err, atomicfile.Write(filepath.Join(aside, planFile), plan))
}

// ofOtherPreset returns what the same studies are called under the homework's other preset.
func ofOtherPreset(names []string) (others []string) {
	const prefix = "classic-"
	for _, name := range names {
		if plain, found := strings.CutPrefix(name, prefix); found {
			others = append(others, plain)
		} else {
			others = append(others, prefix+name)
		}
	}
	return others
}

// plyTime is the time with which games of a typical length fill the match's share. It
// follows from the plan alone, so that an interrupted match is resumed and not begun anew.
func (p Plan) plyTime() time.Duration {
	const (
		typicalPlies = 130
		least, most  = 10 * time.Millisecond, 9500 * time.Millisecond
	)
	inTurn := (2*len(p.Boards) + p.Cores - 1) / p.Cores
	ply := time.Duration(matchShare * float64(p.Within) / float64(inTurn*typicalPlies))
	return min(max(ply.Round(least), least), most)
}

func (p Plan) presetFlag() []string {
	if p.Preset == player.DefaultPreset {
		return nil
	}
	return []string{"--preset", p.Preset}
}

// A Runner runs a command of the harness under a heading.
type Runner func(heading string, args ...string) error

// Play plays the match and then the studies, less what is done. It returns the topics of the studies that there was no time for.
// This run has spent some time already. The time that a trial of the zip took, perhaps with a cold cache, tells how much to keep for the real one.
func (w *Work) Play(spent, trial time.Duration, run Runner) (leftOut []string, err error) {
	if !w.matchDone {
		args := append([]string{"match", "--opponent", w.Opponent, "--time", w.plyTime().String(), "--summary", w.summaryPath(report.MatchName)}, w.presetFlag()...)
		for _, path := range w.BoardPaths {
			args = append(args, "--boards", path)
		}
		began := time.Now()
		if err := run("The match", args...); err != nil {
			return nil, err
		}
		// An opponent that keeps its own time may take hours, which must not cost the studies theirs.
		if err := w.spend(spent + min(time.Since(began), time.Duration(2*matchShare*float64(w.Within)))); err != nil {
			return nil, err
		}
	}
	return w.playStudies(min(5*time.Second+trial/2, w.Within/15), run)
}
