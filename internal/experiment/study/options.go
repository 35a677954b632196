package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/randtest"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Option is a setting with one value: a key of a study file, and the flag of
// the same name. Help is empty if all game-playing commands have that flag.
type Option struct {
	Name, Help, Default string
	// Switch says that the flag needs no value.
	Switch bool

	set func(text string) error
}

// Options declares the settings of the spec's kind, bound to its fields.
func (s *Spec) Options() []Option {
	options := []Option{
		text(&s.Name, "name", "the `NAME` of the summary's and the plot's files"),
		text(&s.Title, "title", "the figure's title `TEXT`"),
		text(&s.Agent, "agent", "the `COMMAND` of the engine under study, with {NAME} where a parameter's value goes (default: agent, or with --game mcts)"),
		text(&s.Opponent, "opponent", "the `COMMAND` of its opponent (default: baseline, or with --game mcts)"),
		declared(param.NewChoice(&s.Preset, "preset", player.Presets(), "the `NAME` of the agent's preset")),
		// Flags apply in this order, and each of the next four clears the opponent's budget.
		duration(&s.Limits.Clock, "clock", ""),
		duration(&s.Budget.Time, "time", ""),
		declared(param.NewInt(&s.Budget.Playouts, "playouts", 1, mostPlayouts, "")),
		declared(param.NewInt(&s.Budget.Iterations, "iterations", 1, mostPlayouts, "")),
		declared(param.NewInt(&s.OpponentBudget.Iterations, "opponent-iterations", 1, mostPlayouts, "")),
		declared(param.NewInt(&s.OpponentBudget.Playouts, "opponent-playouts", 1, mostPlayouts, "")),
		duration(&s.OpponentBudget.Time, "opponent-time", ""),
		duration(&s.Limits.Ply, "ply-limit", ""),
		duration(&s.Limits.Startup, "startup-limit", ""),
		{Name: "adjudicate", Switch: true, set: s.setAdjudicate},
		declared(param.NewFloat(&s.Limits.Adjudicate, "adjudicate-value", 0, 1, "")),
		declared(param.NewSwitch(&s.Limits.Forgive, "forgive", "")),
		declared(param.NewSwitch(&s.KeepColors, "keep-colors", "")),
		declared(param.NewSwitch(&s.Contested, "contested", "")),
		declared(param.NewSwitch(&s.Sparse, "sparse", "")),
		declared(param.NewSwitch(&s.FaceDown, "face-down", "")),
		declared(param.NewChoice(&s.Game, "game", arena.GameNames(), "")),
		{Name: "rules", set: func(text string) (err error) {
			s.Rules, err = cdc.ParseRules(text)
			return err
		}},
		{Name: "seed", set: func(text string) (err error) {
			if s.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
				return fmt.Errorf("seed cannot be %q: want a whole number from 0", text)
			}
			return nil
		}},
	}
	return append(options, s.kindOptions()...)
}

func (s *Spec) kindOptions() []Option {
	const forEach = "play `N` games with each setting"
	confirm := gameCount(&s.Confirm, "confirm", 0, "then play `N` fresh games each with the winner and the default")
	switch g := &s.Generators; s.Kind {
	case summary.KindSweep:
		return []Option{gameCount(&s.Games, "games", 2, forEach), confirm}
	case summary.KindTune:
		return []Option{
			gameCount(&s.Games, "games", 4, "tune for `N` games in all"),
			gameCount(&s.StepGames, "step-games", 4, "play `N` games, a multiple of 4, for each step"),
			confirm,
		}
	case summary.KindSPRT:
		return []Option{
			gameCount(&s.Games, "games", 2, "stop undecided after `N` games"),
			declared(param.NewFloat(&s.SPRT.Elo0, "elo0", -stats.EloLimit, stats.EloLimit, "the agent's advantage under H0, in `ELO`")),
			declared(param.NewFloat(&s.SPRT.Elo1, "elo1", -stats.EloLimit, stats.EloLimit, "the agent's advantage under H1, in `ELO`")),
			declared(param.NewFloat(&s.SPRT.Alpha, "alpha", 0, 1, "the `CHANCE` of accepting H1 when H0 is true")),
			declared(param.NewFloat(&s.SPRT.Beta, "beta", 0, 1, "the `CHANCE` of accepting H0 when H1 is true")),
			declared(param.NewSwitch(&s.SPRT.Logistic, "logistic", "read the hypotheses as ordinary Elo, not normalised")),
			declared(param.NewSwitch(&s.SPRT.LuckAdjusted, "luck-adjusted", "take the luck of the flips out of each result, which tells engines apart in fewer games")),
		}
	case summary.KindGenerators:
		return []Option{
			gameCount(&s.Games, "games", 0, "play `N` games with each generator at equal playouts"),
			gameCount(&g.TimedGames, "timed-games", 0, "play `N` games with each generator at equal time"),
			declared(param.NewInt(&g.Timings, "timings", 0, 1000, "measure each speed `N` times; 0 leaves the speeds out")),
			duration(&g.Timing, "timing", "the `TIME` of one measurement"),
			declared(param.NewInt(&g.TestNumbers, "test-numbers", randtest.MinNumbers, 1<<30, "give the statistical tests `N` numbers")),
		}
	}
	return []Option{gameCount(&s.Games, "games", 2, forEach)}
}

func (s *Spec) setAdjudicate(text string) error {
	var on bool
	err := param.NewSwitch(&on, "adjudicate", "").Set(text)
	if s.Limits.Adjudicate = cmp.Or(s.Limits.Adjudicate, arena.DefaultAdjudication); !on {
		s.Limits.Adjudicate = 0
	}
	return err
}

// Override sets an option over whatever a file said, if this kind of study has it.
func (s *Spec) Override(name, value string) error {
	options := s.Options()
	at := slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
	if at < 0 {
		return nil
	}
	delete(s.lines, name)
	switch split := s.Kind == summary.KindGenerators; {
	case split && (name == "playouts" || name == "iterations"):
		s.Budget, s.OpponentBudget = protocol.Budget{Time: s.Budget.Time}, protocol.Budget{Time: s.OpponentBudget.Time}
	case split && (name == "opponent-playouts" || name == "opponent-iterations"):
		s.OpponentBudget = protocol.Budget{Time: s.OpponentBudget.Time}
	case split && name == "time":
		s.OpponentBudget.Time = 0
	case !split && (name == "playouts" || name == "iterations" || name == "time" || name == "clock"):
		s.Budget, s.OpponentBudget = protocol.Budget{}, protocol.Budget{}
	case !split && (name == "opponent-playouts" || name == "opponent-iterations" || name == "opponent-time"):
		s.OpponentBudget = protocol.Budget{}
	}
	return options[at].set(value)
}

// OverrideAgentBudget changes the agent's budget, and leaves the opponent the one that it had.
func (s *Spec) OverrideAgentBudget(own protocol.Budget) error {
	s.OpponentBudget = cmp.Or(s.OpponentBudget, s.Budget)
	switch unset := s.OpponentBudget == (protocol.Budget{}); {
	case s.Kind == summary.KindGenerators:
		s.OpponentBudget = withHalvesOf(s.OpponentBudget, withHalvesOf(s.Budget, protocol.Budget{Playouts: DefaultPlayouts, Time: DefaultTime}))
		own = withHalvesOf(own, s.Budget)
	case unset && s.Limits.Clock > 0:
		return errors.New("under a clock, a study whose agent has a budget needs one for the opponent too")
	case unset:
		s.OpponentBudget.Playouts = DefaultPlayouts
	}
	s.Budget = own
	return nil
}

// LimitFurtherGames keeps a confirmation, and the generators' part at equal time, to a number of games.
func (s *Spec) LimitFurtherGames(games int) {
	s.Confirm, s.Generators.TimedGames = min(s.Confirm, games), min(s.Generators.TimedGames, games)
}

// Fix overrides a parameter in every game, given NAME=VALUE.
func (s *Spec) Fix(assignment string) error {
	name, value, found := strings.Cut(assignment, "=")
	if !found {
		return fmt.Errorf("cannot set %q: want NAME=VALUE, as in rave=off", assignment)
	}
	name = strings.TrimSpace(name)
	s.Fixed[name] = strings.TrimSpace(value)
	delete(s.lines, setSection+"."+name)
	return nil
}

// UseBoards replaces the boards, or the deals.
func (s *Spec) UseBoards(paths []string) {
	s.Boards, s.Contested = paths, false
	delete(s.lines, "boards")
}

// VaryOnly replaces the varied parameters, given NAME=VALUE,VALUE... for each.
func (s *Spec) VaryOnly(lists []string) {
	s.Vary = nil
	for _, list := range lists {
		name, values, _ := strings.Cut(list, "=")
		name = strings.TrimSpace(name)
		v := Variation{Param: name}
		for value := range strings.FieldsFuncSeq(values, func(r rune) bool { return r == ',' || r == '，' }) {
			if value = strings.TrimSpace(value); value != "" {
				v.Values = append(v.Values, value)
			}
		}
		if len(v.Values) == 1 {
			v.Values = strings.Fields(v.Values[0])
		}
		s.Vary = append(s.Vary, v)
		delete(s.lines, varySection+"."+name)
	}
}

func declared(p param.Param) Option {
	return Option{Name: p.Name, Help: p.Help, Default: p.String(), Switch: p.Kind == param.Switch, set: p.Set}
}

func gameCount(target *int, name string, least int, help string) Option {
	p := param.NewInt(target, name, least, maxGames, help)
	option := declared(p)
	option.set = func(text string) error {
		err := p.Set(text)
		if err == nil && *target%2 != 0 {
			return fmt.Errorf("%s cannot be %s: want an even number, as each board is played from both sides", name, text)
		}
		return err
	}
	return option
}

func text(target *string, name, help string) Option {
	return declared(param.NewText(target, name, help))
}

func duration(target *time.Duration, name, help string) Option {
	return declared(param.NewDuration(target, name, help))
}
