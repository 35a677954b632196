package runspec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

// RulesHelp describes the values of --rules.
const RulesHelp = "draw rules: hw2, server2021, final2016, olympiad or ntu2025; NAME:N sets the limit of quiet plies, and NAME:N:R the repetitions too"

// Options declares what every run has.
func (r *Run) Options() []Option {
	boards := List(&r.Boards, "boards", "a board file, or a folder of them, at `PATH`").Excluding("deals")
	boards.isPath, boards.replaces = true, []string{"contested"}
	clock := limit(&r.Limits.Clock, "clock", "each side's `TIME` for a whole game, such as 900s, in place of --ply-limit")
	if !r.hasHalves() {
		clock.replaces = protocol.BudgetFlags
	}
	return slices.Concat([]Option{
		Of(param.NewChoice(&r.Game, "game", arena.GameNames(), "the game's `NAME`: "+strings.Join(arena.GameNames(), ", "))),
		Of(param.NewChoice(&r.Preset, "preset", player.Presets(), "the `NAME` of the agent's preset: "+strings.Join(player.Presets(), " or "))),
		boards,
		Of(param.NewInt(&r.Deals, "deals", 1, paired.MaxPairs, "play `N` random deals or openings, each from both sides")).Excluding("games"),
		Of(param.NewSwitch(&r.Contested, "contested", "deal only positions whose result is in doubt, which tell engines apart in fewer games")),
		Of(param.NewSwitch(&r.Sparse, "sparse", "take random pieces out of each deal, which often leaves it lopsided")),
		Of(param.NewSwitch(&r.FaceDown, "face-down", "play the whole game: every deal starts face down")),
		{Name: "seed", Help: "the `N` from which deals, dice and the engines' seeds are derived", Default: "1", Kind: param.Int, set: r.setSeed},
		Of(param.NewSwitch(&r.KeepColors, "keep-colors", "alternate the first mover instead of swapping colours")),
	}, r.budgetOptions(&r.Budget, ""), []Option{
		{Name: "rules", Help: "the `NAME` of the " + RulesHelp, Default: r.Rules.String(), Kind: param.Text, set: r.setRules},
		limit(&r.Limits.Ply, "ply-limit", fmt.Sprintf("a reply that takes more `TIME` forfeits the game (default: the game's own; %v in dark chess)", arena.DefaultPlyLimit)),
		clock,
		limit(&r.Limits.Startup, "startup-limit", "the `TIME` for an engine to get ready"),
		{Name: "adjudicate", Help: "end a game once both engines' values call it hopeless", Kind: param.Switch, set: r.setAdjudicate},
		Of(param.NewFloat(&r.Limits.Adjudicate, "adjudicate-value", 0, 1, fmt.Sprint("--adjudicate at this `VALUE`, up to 1, and not at ", arena.DefaultAdjudication))),
		Of(param.NewSwitch(&r.Limits.Forgive, "forgive", "start an engine again after its first foul or crash in a game, as the judges of 2016 allowed")),
	})
}

// SideOptions declares what a run of two sides has: their commands, and a budget for each alone.
func (r *Run) SideOptions(agentHelp string) []Option {
	return slices.Concat([]Option{
		Command(&r.Agent, "agent", agentHelp+"; also --a"),
		Command(&r.Opponent, "opponent", "the `COMMAND` of its opponent (default: baseline in dark chess, else mcts); also --b"),
	}, r.budgetOptions(&r.AgentBudget, "agent-"), r.budgetOptions(&r.OpponentBudget, "opponent-"))
}

// GamesOption declares --games, which means the same in every run. The note says who meets in this one.
func (r *Run) GamesOption(least int, note string) Option {
	return GameCount(&r.Games, "games", least, "each two players that meet play `N` games, on random deals unless there are --boards; "+note)
}

// budgetOptions declares the units of the shared budget, or with a prefix such as "agent-" those of one side's.
func (r *Run) budgetOptions(b *protocol.Budget, prefix string) []Option {
	options := []Option{
		Of(param.NewDuration(&b.Time, prefix+"time", "the `TIME` a ply for bundled engines, such as 100ms; the default of matches and tournaments, as other engines keep a clock")),
		Of(param.NewInt(&b.Playouts, prefix+"playouts", 1, protocol.MaxPlayouts, "`N` playouts a ply for bundled engines, with no clock; the default of studies, as a seed then repeats a game")),
		Of(param.NewInt(&b.Iterations, prefix+"iterations", 1, protocol.MaxPlayouts, "as --playouts, but exactly `N` iterations of a tree search, whatever they cost")),
	}
	for i, unit := range protocol.BudgetFlags {
		o := &options[i]
		for _, rival := range protocol.BudgetFlags {
			if !r.hasHalves() || (rival == "time") == (unit == "time") {
				o.excludes = append(o.excludes, prefix+rival)
			}
		}
		if prefix != "" {
			o.Help = fmt.Sprintf("--%s for the %s alone", unit, strings.TrimSuffix(prefix, "-"))
		} else {
			o.replaces, o.Default = o.excludes, []string{r.DefaultBudget.Time.String(), strconv.Itoa(r.DefaultBudget.Playouts), ""}[i]
		}
	}
	return options
}

// limit declares a time that may be as good as endless.
func limit(target *time.Duration, name, help string) Option {
	return Option{Name: name, Help: help, Default: target.String(), Kind: param.Duration, set: func(text string) (err error) {
		if *target, err = time.ParseDuration(strings.ReplaceAll(text, " ", "")); err != nil || *target <= 0 {
			return fmt.Errorf(`%s cannot be %q: want a time with its unit, such as "50ms", of more than zero`, name, text)
		}
		return nil
	}}
}

func (r *Run) setSeed(text string) (err error) {
	if r.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		return fmt.Errorf("seed cannot be %q: want a whole number from 0", text)
	}
	return nil
}

func (r *Run) setRules(text string) (err error) {
	r.Rules, err = cdc.ParseRules(text)
	return err
}

func (r *Run) setAdjudicate(text string) error {
	var on bool
	err := param.NewSwitch(&on, "adjudicate", "").Set(text)
	if r.Limits.Adjudicate = cmp.Or(r.Limits.Adjudicate, arena.DefaultAdjudication); !on {
		r.Limits.Adjudicate = 0
	}
	return err
}
