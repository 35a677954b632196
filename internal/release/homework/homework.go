// Package homework plans the way from a student's boards to the zip that is handed in:
// which of the harness's commands are still to run, and how long each may take.
package homework

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/study"
	"darkchess/internal/present/figure"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

// matchName is the summary that the report takes for the homework's match.
const matchName = "bench"

const planFile, resultsFolder, plotsFolder = "plan.txt", "results", "plots"

// matchShare is the part of the time that the match is meant to take. The studies get what it leaves.
const matchShare = 0.3

// Plan is all that decides a homework's results.
type Plan struct {
	Within time.Duration
	Cores  int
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
	Earlier     string
	matchDone   bool
	studiesLeft []string
}

// read checks the study files. It returns the names of all the summaries, and the files' digest.
func (p Plan) read() (names []string, _ []byte, _ error) {
	names, digest := []string{matchName}, sha256.New()
	for _, file := range p.StudyFiles {
		spec, err := study.ReadFile(file)
		if err == nil {
			_, err = study.New(spec)
		}
		if err != nil {
			return nil, nil, err
		}
		text, _ := os.ReadFile(file) // it has just been read
		names = append(names, spec.Name)
		digest.Write(text)
	}
	return names, digest.Sum(nil), nil
}

// CheckOutputs applies the rule for outputs to the plan's files and to further ones.
// It leaves out the summaries, which are kept or moved aside, and never replaced.
func (p Plan) CheckOutputs(further ...output.File) error {
	names, _, err := p.read()
	if err != nil {
		return err
	}
	outputs := append([]output.File{{Path: filepath.Join(p.Folder, planFile), Kind: output.HomeworkPlan}, {Path: p.Results(), Kind: output.Folder}}, further...)
	for _, name := range names {
		outputs = append(outputs, figure.Outputs(filepath.Join(p.Plots(), name))...)
	}
	return output.Check(slices.Concat(p.StudyFiles, p.BoardPaths), outputs...)
}

// Resume finds what an earlier run of the same plan has finished. It moves the results of another plan aside.
func (p Plan) Resume() (Work, error) {
	names, digest, err := p.read()
	if err != nil {
		return Work{}, err
	}
	text := fmt.Sprintf("within %v\nagent %s\nopponent %s %q\nboards %s\nstudies %.8x\nplayouts %d\n",
		p.Within, p.AgentBuild, p.OpponentBuild, p.Opponent, paired.Digest(p.Boards), digest, p.Budget.Playouts)
	if p.Budget.Iterations > 0 {
		text += fmt.Sprintln("iterations", p.Budget.Iterations)
	}
	record := filepath.Join(p.Folder, planFile)
	earlier, err := os.ReadFile(record)
	if errors.Is(err, fs.ErrNotExist) {
		if others, _ := os.ReadDir(p.Results()); len(others) > 0 {
			return Work{}, fmt.Errorf("%s holds results that are not a homework's: choose another --out", p.Results())
		}
	}
	w := Work{Plan: p}
	if string(earlier) != text {
		if w.Earlier, err = p.moveAside(names); err != nil {
			return Work{}, err
		}
	}
	for i, name := range names {
		if _, err := os.Stat(p.summaryPath(name)); i == 0 {
			w.matchDone = err == nil
		} else if err != nil {
			w.studiesLeft = append(w.studiesLeft, p.StudyFiles[i-1])
		}
	}
	return w, atomicfile.Write(record, []byte(text))
}

// moveAside keeps the summaries and plots of these names together with their plan. The report
// and the zip stay until there are new ones, so that there is always something to hand in.
func (p Plan) moveAside(names []string) (string, error) {
	var paths []string
	for _, name := range names {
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

// Match returns the arguments of the harness that play the match, or nil if that is done.
func (w Work) Match() []string {
	if w.matchDone {
		return nil
	}
	args := []string{"match", "--opponent", w.Opponent, "--time", w.plyTime().String(), "--summary", w.summaryPath(matchName)}
	for _, path := range w.BoardPaths {
		args = append(args, "--boards", path)
	}
	return args
}

// Studies returns those that play the remaining studies in the time that is left
// after spent, or nil. The shares of what an earlier run finished are not spent again.
// The time that a trial of the zip took, perhaps with a cold cache, tells how much to keep for the real one.
func (w Work) Studies(spent, trial time.Duration) []string {
	if len(w.studiesLeft) == 0 {
		return nil
	}
	forReportAndZip := min(5*time.Second+trial/2, w.Within/15)
	left := float64(w.Within - spent - forReportAndZip)
	if w.matchDone {
		left -= matchShare * float64(w.Within)
	}
	within := time.Duration(left * float64(len(w.studiesLeft)) / float64(len(w.StudyFiles)))
	// A limit that no machine reaches: a game for each of the settings takes a core longer than this.
	const quickestRound, mostGames = 3 * time.Second, 20_000
	games := strconv.Itoa(2 * min(1+int(w.Within/quickestRound)*w.Cores/2, mostGames/2))
	args := []string{
		"study", "--within", max(within, time.Millisecond).String(), "--games", games, "--timed-games", games, "--confirm", "0",
		"--results", w.Results(), "--plots", w.Plots(),
	}
	if name, value := w.Budget.Flag(); name != "" {
		args = append(args, "--"+name, value)
	}
	return append(args, w.studiesLeft...)
}
