package figure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

var scoreLabel = fmt.Sprintf("score per %d games", summary.MatchGames)

// Conditions names a run's preset, games, boards and budgets.
func Conditions(s summary.Summary) string {
	player := describeAgent(s.Setup)
	if s.Perfect != nil {
		return fmt.Sprintf("%s with random playouts, on %s of %s.", player, s.Setup.Boards, s.Setup.Rules)
	}
	pairing := func(budget, opponents summary.TimeControl, boards string) string {
		return fmt.Sprintf("at %s against %s at %s, on %s", budget, s.Setup.Opponent, opponents, boards)
	}
	games := fmt.Sprintf("%s games in all, rules %s", Count(s.Setup.Games), s.Setup.Rules)
	if s.Generators == nil {
		return fmt.Sprintf("%s %s; %s.", player, pairing(s.Setup.Budget, s.Setup.OpponentBudget, s.Setup.Boards), games)
	}
	var pairings []string
	for _, c := range []*summary.Comparison{s.Generators.EqualPlayouts, s.Generators.EqualTime} {
		if c != nil {
			pairings = append(pairings, " "+pairing(c.Budget, c.OpponentBudget, c.Boards))
		}
	}
	return fmt.Sprintf("%s%s; %s.", player, strings.Join(pairings, ", and"), games)
}

// describeAgent names the preset and whatever was changed in it.
func describeAgent(setup summary.Setup) string {
	var fixed []string
	for _, name := range slices.Sorted(maps.Keys(setup.Fixed)) {
		fixed = append(fixed, name+"="+setup.Fixed[name])
	}
	name := setup.Agent
	if setup.Preset != "" {
		name = "Preset " + setup.Preset
		if strings.Count(setup.Agent, " -") > strings.Count(setup.Agent, "-preset") { // it has other flags
			name += " (" + setup.Agent + ")"
		}
	}
	if len(fixed) > 0 {
		name += " with " + strings.Join(fixed, ", ")
	}
	return name
}

// Count writes a whole number with separators, as in "10,000".
func Count(n int) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

// Decimal writes a number with a true minus sign, and never as minus zero.
func Decimal(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return minus(text)
}

// Signed is [Decimal] with a plus sign on what is above zero.
func Signed(x float64, decimals int) string {
	text := Decimal(x, decimals)
	if x > 0 && strings.Trim(text, "0.") != "" {
		return "+" + text
	}
	return text
}

// Interval writes an estimate's interval, as in "11.2 to 13.0".
func Interval(e stats.Estimate, decimals int) string {
	return Decimal(e.Low, decimals) + " to " + Decimal(e.High, decimals)
}

func minus(number string) string { return strings.Replace(number, "-", "−", 1) }

// confirmed states the result of a confirmation, if there was one.
func confirmed(c *summary.Confirmation) string {
	if c == nil {
		return ""
	}
	return fmt.Sprintf(" On fresh games (%s each), the chosen setting less the default: %s (%s).",
		Count(c.Chosen.Games), Signed(c.Difference.Mean, 1), Interval(c.Difference.Estimate, 1))
}
