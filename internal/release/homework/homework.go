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
	"strconv"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/study"
	"darkchess/internal/referee/arena"
)

// matchName is the summary that the report takes for the homework's match.
const matchName = "bench"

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
	// Playouts, unless zero, replaces the studies' budget.
	Playouts int
}

// Results returns the folder of the summaries.
func (p Plan) Results() string { return filepath.Join(p.Folder, "results") }

// Plots returns the folder of the plots.
func (p Plan) Plots() string { return filepath.Join(p.Folder, "plots") }

func (p Plan) summaryPath(name string) string { return filepath.Join(p.Results(), name+".json") }

// Work is what is left of a plan.
type Work struct {
	Plan
	matchDone   bool
	studiesLeft []string
}

// Resume finds what an earlier run of the same plan has finished. It removes the summaries
// of another plan, whose games stay in their journals.
func (p Plan) Resume() (Work, error) {
	names, digest := []string{matchName}, sha256.New()
	for _, file := range p.StudyFiles {
		spec, err := study.ReadFile(file)
		if err == nil {
			_, err = study.New(spec)
		}
		if err != nil {
			return Work{}, err
		}
		text, _ := os.ReadFile(file) // it has just been read
		names = append(names, spec.Name)
		digest.Write(text)
	}
	text := fmt.Sprintf("within %v\nagent %s\nopponent %s %q\nboards %s\nstudies %.8x\nplayouts %d\n",
		p.Within, p.AgentBuild, p.OpponentBuild, p.Opponent, paired.Digest(p.Boards), digest.Sum(nil), p.Playouts)
	record := filepath.Join(p.Folder, "plan.txt")
	earlier, err := os.ReadFile(record)
	if errors.Is(err, fs.ErrNotExist) {
		if others, _ := os.ReadDir(p.Results()); len(others) > 0 {
			return Work{}, fmt.Errorf("%s holds results that are not a homework's: choose another --out", p.Results())
		}
	}
	w := Work{Plan: p}
	for i, name := range names {
		if string(earlier) != text {
			if err := os.Remove(p.summaryPath(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return Work{}, err
			}
		}
		if _, err := os.Stat(p.summaryPath(name)); i == 0 {
			w.matchDone = err == nil
		} else if err != nil {
			w.studiesLeft = append(w.studiesLeft, p.StudyFiles[i-1])
		}
	}
	return w, atomicfile.Write(record, []byte(text))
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
	if w.Playouts > 0 {
		args = append(args, "--playouts", strconv.Itoa(w.Playouts))
	}
	return append(args, w.studiesLeft...)
}
