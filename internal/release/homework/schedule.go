package homework

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/base/tomlfile"
	"darkchess/internal/experiment/study"
	"darkchess/internal/present/report"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/results/summary"
)

// leastSize is the part of its file's games that an optional study needs, to be worth playing.
const leastSize = 0.5

// A task is a study to play.
type task struct {
	file string
	// name is that of its summary, and topic what the report calls it.
	name, topic string
	rank        int
	// games is what the file asks for each setting, cost how long the whole file takes on a typical core, and perGame one game.
	games         int
	cost, perGame time.Duration
}

func (t task) isRequired() bool { return t.rank < report.Required }

// readTask checks a study file, as it will be played.
func (p Plan) readTask(file string) (task, error) {
	var flags []tomlfile.Entry
	if unit, value := p.Budget.Flag(); unit != "" {
		flags = append(flags, tomlfile.Entry{Key: unit, Values: []string{value}})
	}
	spec, err := study.ReadFile(file, flags...)
	if err != nil {
		return task{}, err
	}
	spec.Confirm = 0
	s, err := study.New(spec)
	if err != nil {
		return task{}, err
	}
	spec = s.Spec()
	// At the studies' small budgets, much of a game's time goes on processes and pipes.
	const overhead, perPlayout = 200 * time.Millisecond, 45 * time.Microsecond
	perGame := overhead + perPlayout*time.Duration(spec.Budget.Count()+spec.OpponentBudget.Count())
	name := strings.TrimPrefix(spec.Name, p.Preset+"-")
	return task{
		file: file, name: spec.Name, topic: report.Topic(name), rank: report.Rank(name),
		games: spec.Games, cost: perGame * time.Duration(s.Games()), perGame: perGame,
	}, s.CheckWithin()
}

// choose returns the tasks to play in a time on a typical core, in their order, and their cost. All are cut, or
// enlarged, by the same factor. An optional one is taken only if that leaves enough games for it, and for those before it.
func choose(tasks []task, available time.Duration) (chosen []task, cost time.Duration) {
	least := leastSize
	for _, t := range tasks {
		// The margin is for a study that goes slower than expected.
		needed := max(least, 1.5*finding.FewestGames/float64(max(1, t.games)))
		if t.isRequired() || float64(available) >= needed*float64(cost+t.cost) {
			chosen, cost, least = append(chosen, t), cost+t.cost, needed
		}
	}
	return chosen, cost
}

// playStudies gives each study its share of the time that is left, at the pace of those before it.
// It returns the topics of the studies that there was no time for.
func (w *Work) playStudies(reserve time.Duration, run Runner) (leftOut []string, err error) {
	tasks := slices.Clone(w.tasksLeft)
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(a.rank, b.rank) })
	speed := float64(w.Cores) // in typical cores
	var done, took time.Duration
	for {
		left := max(0, w.Within-w.spent-reserve)
		chosen, cost := choose(tasks, time.Duration(speed*float64(left)))
		if chosen == nil {
			break
		}
		next, began := chosen[0], time.Now()
		share := time.Duration(float64(left) * float64(next.cost) / float64(max(1, cost)))
		if err := run("A study of "+next.topic, w.studyArgs(next, share)...); err != nil {
			return nil, err
		}
		played, err := summary.Read(w.summaryPath(next.name))
		if err = cmp.Or(err, w.spend(time.Since(began))); err != nil {
			return nil, err
		}
		done, took = done+next.perGame*time.Duration(played.Setup.Games), took+time.Since(began)
		speed = float64(done) / float64(max(1, took))
		tasks = slices.DeleteFunc(tasks, func(t task) bool { return t == next })
	}
	for _, t := range tasks {
		leftOut = append(leftOut, t.topic)
	}
	return leftOut, nil
}

func (w *Work) studyArgs(t task, share time.Duration) []string {
	// A limit that no machine reaches: a game for each of the settings takes a core longer than this.
	// It follows from the plan alone, so that an interrupted study is resumed.
	const quickestRound, mostGames = time.Second, 20_000
	games := strconv.Itoa(2 * min(1+int(w.Within/quickestRound)*w.Cores/2, mostGames/2))
	args := append([]string{
		"study", "--within", max(share, time.Millisecond).Round(time.Millisecond).String(), "--games", games, "--timed-games", games, "--confirm", "0",
		"--results", w.Results(), "--plots", w.Plots(),
	}, w.presetFlag()...)
	if name, value := w.Budget.Flag(); name != "" {
		args = append(args, "--"+name, value)
	}
	return append(args, t.file)
}
