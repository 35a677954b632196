package arena

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darkchess/internal/protocol"
)

// Engines is the engines that the jobs of a run may name.
type Engines []Engine

// NewEngines calls [NewEngine] for each command. An engine is named after its
// program and flags, with no folder but its working one; a repeated name gets a number.
// Any flags are for the first, whose [Placeholders] need values before it can start.
func NewEngines(ctx context.Context, commands []string, limits Limits, flags ...string) (Engines, error) {
	var es Engines
	for _, command := range commands {
		e, err := Engine{Command: command}.Try(ctx, flags, limits)
		if err != nil {
			return nil, err
		}
		flags = nil
		words := e.Words()
		if words[0] = filepath.Base(words[0]); e.folder != "" {
			words[0] = filepath.Base(e.folder) + "/" + words[0]
		}
		stem := strings.ToValidUTF8(string(e.prefix())+strings.Join(words, " "), "\uFFFD")
		e.Name = stem
		for n := 2; slices.ContainsFunc(es, func(other Engine) bool { return other.Name == e.Name }); n++ {
			e.Name = fmt.Sprintf("%s (%d)", stem, n)
		}
		es = append(es, e)
	}
	return es, nil
}

// Lookup finds an engine by its name.
func (es Engines) Lookup(name string) (Engine, error) {
	for _, e := range es {
		if e.Name == name {
			return e, nil
		}
	}
	return Engine{}, fmt.Errorf("no engine is named %q", name)
}

// Check says why a job cannot be played, without starting anything.
func (es Engines) Check(job Job) error {
	if _, err := job.Variant().begin(Result{Job: job}); err != nil {
		return err
	}
	if err := job.Limits.Check(job.Variant()); err != nil {
		return err
	}
	if job.First != A && job.First != B {
		return fmt.Errorf("game %q gives the first move to neither side", job.ID)
	}
	for _, player := range job.Players {
		e, err := es.Lookup(player.Engine)
		if err != nil {
			return err
		}
		if err := e.CheckGame(job.Variant()); err != nil {
			return err
		}
		if _, flags := fill([]string{e.Command}, player.Flags); len(flags) > 0 && !e.Bundled() {
			return fmt.Errorf("%q is not a bundled engine, so it cannot be given %q", e.Command, flags)
		}
		if err := player.Budget.Check(); err != nil {
			return err
		}
	}
	return nil
}

// CheckGame refuses an engine that is known not to play a game.
func (e Engine) CheckGame(v Variant) error {
	if t := v.Traits(); !v.playedBy(e) {
		return fmt.Errorf("%q does not play %s, as the bundled %s and %s do; --game names another game", e.Command, t.Name, t.Engine, t.Baseline)
	}
	return nil
}

// Budget returns what a player really plays with: see [Engine.Budget].
func (es Engines) Budget(player Player) protocol.Budget {
	if e, err := es.Lookup(player.Engine); err == nil {
		return e.Budget(player.Budget)
	}
	return player.Budget
}

// Timed reports whether a clock runs for either side, so that the game needs
// a core to itself and will not repeat.
func (es Engines) Timed(job Job) bool {
	return es.Budget(job.Players[A]).Count() == 0 || es.Budget(job.Players[B]).Count() == 0
}

// playoutsPerIteration is about what an iteration of the agent costs, in either preset.
const playoutsPerIteration = 7

// Estimate guesses how long a job takes on one core. An engine that keeps its
// own time is taken to use all that the limit allows.
func (es Engines) Estimate(job Job) time.Duration {
	// Processes and pipes, which matter under the smallest budgets.
	const typicalOverhead = 50 * time.Millisecond
	total, traits := typicalOverhead, job.Variant().Traits()
	for _, player := range job.Players {
		budget := es.Budget(player)
		ply := min(budget.Duration(traits.typicalPlayout), longestWait)
		if e, _ := es.Lookup(player.Engine); budget.Iterations > 0 && e.BundledName() == "agent" {
			ply *= playoutsPerIteration
		}
		if ply == 0 {
			ply = job.Limits.reply(budget)
		}
		spent := time.Duration(traits.typicalPliesEach) * ply
		if clock := job.Limits.Clock; clock > 0 && (budget == protocol.Budget{} || budget.Time > 0 && clock < spent) {
			spent = min(clock, longestWait)
		}
		total += spent
	}
	return total
}
