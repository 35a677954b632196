package finding

import (
	"cmp"
	"fmt"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/present/figure"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// The course's limits on the agent.
const (
	plyLimitSeconds  = 10
	memoryLimitBytes = 4 << 30
)

// Match is what a match shows.
type Match struct {
	Source
	// StandIns counts the match's boards that are the project's own.
	StandIns int
}

// NewMatch reads a summary of that kind. bundled holds the project's own boards.
func NewMatch(s Source, bundled []cdc.Position) Match {
	found := Match{Source: s}
	for _, row := range s.Match.Rows {
		position, err := cdc.ParsePosition(row.Position)
		if err == nil && slices.ContainsFunc(bundled, func(p cdc.Position) bool { return p.WithTurn(position.Turn()) == position }) {
			found.StandIns++
		}
	}
	return found
}

// HasBoards reports whether the match has boards, and few enough to show each.
func (m Match) HasBoards() bool {
	return len(m.Match.Rows) > 0 && len(m.Match.Rows) <= figure.MaxBoards
}

// AllStandIns reports whether every board is the project's own.
func (m Match) AllStandIns() bool { return m.StandIns > 0 && m.StandIns == len(m.Match.Rows) }

// Finding is a paragraph on the score, and on whether either side is the stronger.
func (m Match) Finding() string {
	total, own := m.Match.Total, ""
	if total.OnTheseBoards != nil {
		own = "On these boards alone, the score is " + Estimate(total.OnTheseBoards.Score) + "."
	}
	return m.marked(fmt.Sprintf("The agent %s. Its score was %s, and its opponent's %s.", m.tally(), Estimate(total.Score), Estimate(m.Match.OpponentScore)),
		m.strength(), caveats(summary.Point{Result: total.Result}), own)
}

// Verdict is the finding in one sentence.
func (m Match) Verdict() string {
	return m.marked(fmt.Sprintf("Against %s, at %s, the agent %s. It scored %s.", m.Opponent(), m.Setup.Budget, m.tally(), Estimate(m.Match.Total.Score)))
}

func (m Match) tally() string {
	total := m.Match.Total
	if total.WDL.Wins == total.Games {
		return "won all of its " + gameCount(total.Games)
	}
	return fmt.Sprintf("won %d of its %s, drew %d and lost %d", total.WDL.Wins, gameCount(total.Games), total.WDL.Draws, total.WDL.Losses)
}

// WDL is the agent's wins, draws and losses, as in "17-2-1".
func (m Match) WDL() string { return stats.FormatWDL(m.Match.Total.WDL) }

// Times is a sentence on the time that each side really took.
func (m Match) Times() string {
	return fmt.Sprintf("A ply took the agent %.3f s on average, and its opponent %.3f s.", m.Match.Total.MeanPlySeconds, m.Match.OpponentMeanPlySeconds)
}

func (m Match) strength() string {
	switch elo := m.Match.Total.Elo; {
	case elo.Low > 0:
		return "So it is clearly the stronger."
	case elo.High < 0:
		return "So the opponent is clearly the stronger."
	}
	return "These games do not show which is the stronger."
}

// Causes is a sentence on why the agent did not win every game.
func (m Match) Causes() string {
	var causes []string
	for _, c := range m.Match.Causes {
		causes = append(causes, figure.Count(c.Games)+" "+c.Cause)
	}
	if causes == nil {
		return ""
	}
	return "The games that the agent did not win, by cause: " + printable.List(causes) + "."
}

// Limits compares the time and memory that the agent used with the course's limits.
func (m Match) Limits() string {
	side := map[bool]string{true: "within", false: "over"}
	total := m.Match.Total
	text := fmt.Sprintf("The agent's slowest ply took %.3f s, which is %s the course's %d s.",
		total.SlowestPlySeconds, side[total.SlowestPlySeconds <= plyLimitSeconds], plyLimitSeconds)
	if peak := m.Match.PeakBytes; peak > 0 {
		text += fmt.Sprintf(" It used at most %s MB of memory, %s the course's %d GB.",
			figure.Count(summary.Megabytes(peak)), side[peak <= memoryLimitBytes], memoryLimitBytes>>30)
	}
	return text
}

// Machines describes the computers that played some runs.
func Machines(runs []Source) string {
	var all []string
	for _, run := range runs {
		m := run.Setup.Machine
		text := fmt.Sprintf("%s (%s/%s)", cmp.Or(m.CPU, "an unnamed processor"), m.OS, m.Arch)
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return printable.List(all)
}
