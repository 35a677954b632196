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
	if e.Unbounded {
		return "no interval"
	}
	return Decimal(e.Low, decimals) + " to " + Decimal(e.High, decimals)
}

// Change writes a difference and its interval, as in "+0.12 (0.01 to 0.22)", with the decimals that they need.
func Change(e stats.Estimate) string {
	decimals := e.Decimals(1)
	return Signed(e.Mean, decimals) + " (" + Interval(e, decimals) + ")"
}

// Elo is [stats.FormatElo] in the style of [Interval].
func Elo(e stats.Estimate) string {
	return strings.NewReplacer("-", "−", "[", "(", "]", ")", ", ", " to ").Replace(stats.FormatElo(e))
}

// Opponent names the opponent of a run in words: "itself", "the baseline", or else its command.
func Opponent(s summary.Setup) string {
	twin := s.Agent
	if s.Subject() == s.Preset && !strings.Contains(twin, "--preset") {
		twin += " --preset " + s.Preset
	}
	for _, name := range slices.Sorted(maps.Keys(s.Fixed)) {
		twin += " --" + name + " " + s.Fixed[name]
	}
	switch {
	case s.Opponent == twin && s.OpponentBuild == s.AgentBuild:
		return "itself"
	case s.Opponent == "baseline":
		return "the baseline"
	}
	return s.Opponent
}

func minus(number string) string { return strings.Replace(number, "-", "−", 1) }

// confirmed states the result of a confirmation, if there was one.
func confirmed(c *summary.Confirmation) string {
	if c == nil {
		return ""
	}
	return fmt.Sprintf(" On fresh games (%s each), the chosen setting less the default: %s.", Count(c.Chosen.Games), Change(c.Difference.Estimate))
}
