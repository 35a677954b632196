// Package learn is the loop that improves the networks: play, fit, test, and keep only a winner.
//
// A run's folder holds its history, and for each round a folder of samples and the
// weights that were fitted. Each file is written whole, so a run may be killed at any time.
package learn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/preprocess"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/experiment/selfplay"
)

// Settings are those of each round. A resumed run may have others.
type Settings struct {
	Play  selfplay.Plan `json:"play"`
	Games int           `json:"games"`
	Fit   fit.Plan      `json:"fit"`
	// Window is the number of rounds whose samples are fitted to.
	Window int `json:"window"`
	// TestGames are played in each duel, with TestNodes for a ply.
	TestGames int `json:"test_games"`
	TestNodes int `json:"test_nodes"`
}

// Check returns an error that names the flag of a setting that is out of range.
func (s Settings) Check() error {
	if min(s.Window, s.TestNodes) < 1 || s.TestGames < 2 || s.TestGames%2 == 1 {
		return errors.New("--window and --test-nodes must be positive, and --test-games positive and even")
	}
	return errors.Join(s.Play.Check(), s.Fit.Check())
}

// Run is a learning run in a folder.
type Run struct {
	Settings
	Folder           string
	Start, Yardstick *eval.Weights
	// Earlier are sample files from elsewhere. They count as the round before the first.
	Earlier []string
	Source  selfplay.Source
	// Elsewhere, unless nil, tells the CPU time that the Source has used on other machines.
	Elsewhere func() time.Duration
	Workers   int

	// Inputs are the files that the weights and samples came from, and Further those that Done writes.
	Inputs  []string
	Further []output.File
	// Replace gives up a [BestFile] that is not this run's.
	Replace bool

	Warn func(error)
	// Log hears of each phase, and Done of each round.
	Log  func(text string)
	Done func(History) error

	history History
	counted time.Duration // the CPU time that the history has
}

// BestFile holds the best weights so far, in a run's folder.
const BestFile = "best.bin"

// Learn goes on until the history has a number of rounds, or ctx ends.
func (r *Run) Learn(ctx context.Context, rounds int) (err error) {
	lock, err := output.Lock(r.Folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if r.history, err = ReadHistory(r.Folder); err != nil {
		return err
	}
	fresh := History{Version: historyVersion, Start: r.Start.Checksum(), Yardstick: r.Yardstick.Checksum()}
	if r.counted = r.spent(); r.history.Version == 0 {
		r.history = fresh
	} else if r.history.Start != fresh.Start || r.history.Yardstick != fresh.Yardstick {
		return fmt.Errorf("the run in %s has another --from or --yardstick; give the same files, or another --out", r.Folder)
	}
	if err := r.checkOutputs(); err != nil {
		return err
	}
	for {
		best := r.Start
		if number := r.history.best(); number > 0 {
			if best, err = eval.Load(r.weightsPath(number)); err != nil {
				return err
			}
		}
		if err := errors.Join(atomicfile.Write(filepath.Join(r.Folder, BestFile), best.Encode()), r.Done(r.history)); err != nil || len(r.history.Rounds) >= rounds {
			return err
		}
		if err := errors.Join(r.playRound(ctx, len(r.history.Rounds)+1, best), r.save()); err != nil {
			return err
		}
	}
}

func (r *Run) checkOutputs() error {
	best := filepath.Join(r.Folder, BestFile)
	loss := func() string {
		if weights, err := eval.Load(best); err == nil && r.hasCopyOf(weights) {
			return ""
		}
		return "holds weights that are not of this run"
	}
	own := []output.File{{Path: best, Kind: output.Weights, Loss: loss}, {Path: filepath.Join(r.Folder, historyFile), Kind: output.History}}
	return output.Plan{Inputs: r.Inputs, Outputs: append(own, r.Further...), Replace: &r.Replace}.Check()
}

// hasCopyOf reports whether some weights are the start's or a round's. After a kill, [BestFile] may be a round behind.
func (r *Run) hasCopyOf(weights *eval.Weights) bool {
	checksum := weights.Checksum()
	for number := r.history.best(); number > 0; number-- {
		if round, err := eval.Load(r.weightsPath(number)); err == nil && round.Checksum() == checksum {
			return true
		}
	}
	return checksum == r.history.Start
}

func (r *Run) weightsPath(number int) string { return r.samplesPath(number) + ".bin" }

func (r *Run) samplesPath(number int) string {
	return filepath.Join(r.Folder, fmt.Sprintf("round-%03d", number))
}

// spent returns the CPU time of this process and of its workers.
func (r *Run) spent() time.Duration {
	if r.Elsewhere == nil {
		return cpuTime()
	}
	return cpuTime() + r.Elsewhere()
}

func (r *Run) save() error {
	now := r.spent()
	r.history.CPUHours, r.counted = r.history.CPUHours+(now-r.counted).Hours(), now
	return r.history.write(r.Folder)
}

// The streams of a round's seed.
const (
	playStream = iota
	fitStream
	testStream
	ratingStream
)

func (r *Run) playRound(ctx context.Context, number int, best *eval.Weights) (err error) {
	seed := func(stream uint64) uint64 { return prng.Derive(prng.Derive(r.Play.Seed, uint64(number)), stream) }
	log := func(format string, args ...any) {
		r.Log(fmt.Sprintf("round %d: ", number) + fmt.Sprintf(format, args...))
	}

	candidate, err := eval.Load(r.weightsPath(number))
	switch {
	case !errors.Is(err, fs.ErrNotExist):
	case number == 1 && r.beginsFromNothing():
		log("learning from nothing, in quick games and many small steps")
		candidate, err = r.firstSteps(ctx, number, seed(playStream))
	default:
		log("playing %d games", r.Games)
		if err = r.play(ctx, number, best, seed(playStream)); err == nil {
			candidate, err = r.fit(ctx, number, best, seed(fitStream), log)
		}
	}
	if err != nil {
		return err
	}
	round := Round{Settings: r.Settings}
	log("testing in %d games", 2*r.TestGames)
	if round.Test, err = r.duel(ctx, candidate, best, seed(testStream)); err != nil {
		return err
	}
	if !round.Test.IsWin() {
		log("rejected: %v", round.Test)
	} else {
		// The test's own result flatters a winner, so the rating has other deals.
		rating, err := r.duel(ctx, candidate, r.Yardstick, seed(ratingStream))
		if err != nil {
			return err
		}
		round.Rating = &rating
		log("accepted: %v; against the yardstick, %v", round.Test, rating)
	}
	round.CPUHours = r.history.CPUHours + (r.spent() - r.counted).Hours()
	r.history.Rounds = append(r.history.Rounds, round)
	return nil
}

func (r *Run) play(ctx context.Context, number int, best *eval.Weights, seed uint64) error {
	plan := r.Play
	plan.Weights, plan.Seed = best, seed
	_, err := selfplay.Folder{Path: r.samplesPath(number), Source: r.Source, Warn: r.Warn, Progress: func(int, int) {
		if err := r.save(); err != nil {
			r.Warn(err)
		}
	}}.Fill(ctx, plan, r.Games)
	return err
}

func (r *Run) beginsFromNothing() bool { return len(r.Earlier) == 0 && *r.Start == eval.Weights{} }

// firstSteps is a round from no weights. A large round would be all random games, so this one learns as the homework's
// first step does. Its searches are short, so it affords the positions of several games for each that was asked for.
func (r *Run) firstSteps(ctx context.Context, number int, seed uint64) (*eval.Weights, error) {
	const positionsPerGame = 250
	candidate, err := preprocess.GoodPlay{Positions: positionsPerGame * r.Games, FaceDown: r.Play.FaceDown, Seed: seed}.Learn(ctx, func(float64) {})
	if err != nil {
		return nil, err
	}
	return candidate, errors.Join(atomicfile.Write(r.weightsPath(number), candidate.Encode()), r.save())
}

// fit goes on from the best weights, and stores the result as the round's.
func (r *Run) fit(ctx context.Context, number int, best *eval.Weights, seed uint64, log func(string, ...any)) (*eval.Weights, error) {
	var paths []string // the newest first, since those give the held-out games
	for earlier := number; earlier > number-r.Window && earlier >= 0; earlier-- {
		files, err := r.Earlier, error(nil)
		if earlier == 1 && r.beginsFromNothing() {
			if _, err := os.Stat(r.samplesPath(1)); err != nil {
				continue // that round kept no samples
			}
		}
		if earlier > 0 {
			files, err = samples.List([]string{r.samplesPath(earlier)})
		}
		if err != nil {
			r.Warn(samples.Skipped(err))
		}
		paths = append(paths, files...)
	}
	plan := r.Fit
	plan.Seed, plan.Workers = seed, r.Workers
	candidate, err := fit.Run(ctx, best, paths, plan, fit.Watcher{Warn: r.Warn, Point: func(p fit.Point) {
		if p.Trained == 0 || p.Trained == p.Total {
			log("fitted to %d of %d positions; held-out loss %v", p.Trained, p.Total, p.HeldOut)
		}
	}})
	if err != nil {
		return nil, err
	}
	return candidate, errors.Join(atomicfile.Write(r.weightsPath(number), candidate.Encode()), r.save())
}

func (r *Run) duel(ctx context.Context, challenger, holder *eval.Weights, seed uint64) (result Result, err error) {
	duel := selfplay.Duel{Pairs: r.TestGames / 2, Nodes: r.TestNodes, Seed: seed, Workers: r.Workers}
	if result.FaceUp, err = duel.Play(ctx, challenger, holder); err == nil {
		duel.FaceDown = true
		result.FaceDown, err = duel.Play(ctx, challenger, holder)
	}
	return result, err
}
