package summary

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"darkchess/internal/base/printable"
)

// Conditions names a run's preset, games, boards and budgets.
func (s Summary) Conditions() string {
	if s.Ratings != nil {
		return fmt.Sprintf("%s from %s, on %s, rules %s.",
			printable.Count(s.Setup.Games, "game"), printable.Count(s.Ratings.Runs, "run"), s.Setup.Boards, s.Setup.Rules)
	}
	player := describeAgent(s.Setup)
	if s.Perfect != nil {
		return fmt.Sprintf("%s with random playouts, on %s of %s.", player, s.Setup.Boards, s.Setup.Rules)
	}
	pairing := func(budget, opponents TimeControl, boards string) string {
		return fmt.Sprintf("at %s against %s at %s, on %s", budget, s.Setup.Opponent, opponents, boards)
	}
	games := message.NewPrinter(language.English).Sprintf("%d games in all, rules %s", s.Setup.Games, s.Setup.Rules)
	if s.Setup.Adjudicate > 0 {
		games += fmt.Sprint(", adjudicated at ", s.Setup.Adjudicate)
	}
	if s.Generators == nil {
		return fmt.Sprintf("%s %s; %s.", player, pairing(s.Setup.Budget, s.Setup.OpponentBudget, s.Setup.Boards), games)
	}
	var pairings []string
	for _, c := range []*Comparison{s.Generators.EqualPlayouts, s.Generators.EqualTime} {
		if c != nil {
			pairings = append(pairings, " "+pairing(c.Budget, c.OpponentBudget, c.Boards))
		}
	}
	return fmt.Sprintf("%s%s; %s.", player, strings.Join(pairings, ", and"), games)
}

// Subject names the agent in a word: "agent" for the default preset, or another preset's name.
func (s Setup) Subject() string {
	if s.Preset == "" || s.Preset == "default" || s.hasFlags() {
		return s.Agent
	}
	return s.Preset
}

// hasFlags reports whether the agent's command has flags other than its preset.
func (s Setup) hasFlags() bool {
	return strings.Count(s.Agent, " -") > strings.Count(s.Agent, "-preset")
}

// describeAgent names the preset and whatever was changed in it.
func describeAgent(setup Setup) string {
	var fixed []string
	for _, name := range slices.Sorted(maps.Keys(setup.Fixed)) {
		fixed = append(fixed, name+"="+setup.Fixed[name])
	}
	name := setup.Agent
	if setup.Preset != "" {
		name = "Preset " + setup.Preset
		if setup.hasFlags() {
			name += " (" + setup.Agent + ")"
		}
	}
	if len(fixed) > 0 {
		name += " with " + strings.Join(fixed, ", ")
	}
	return name
}
