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
	total := m.Match.Total
	return m.marked(
		fmt.Sprintf("In %s (%d won, %d drawn, %d lost), the agent scored %s per %d games, and its opponent %s.",
			count(total.Games, "game"), total.WDL.Wins, total.WDL.Draws, total.WDL.Losses,
			Estimate(total.Score), summary.MatchGames, Estimate(m.Match.OpponentScore)),
		fmt.Sprintf("With a draw counted as half a win, it took %s of the points. The difference in Elo is %s, so %s.", m.Share(), m.Elo(), m.strength()),
		caveats(summary.Point{Result: total.Result}), m.onTheseBoards())
}

func (m Match) onTheseBoards() string {
	own := m.Match.Total.OnTheseBoards
	if own == nil {
		return ""
	}
	return fmt.Sprintf("On these boards alone, the score is %s and the difference in Elo %s.", Estimate(own.Score), figure.Elo(own.Elo))
}

// Verdict is the finding in one sentence.
func (m Match) Verdict() string {
	return m.marked(fmt.Sprintf("a score of %s in %s at %s, against %s at %s; %s.", Estimate(m.Match.Total.Score), count(m.Match.Total.Games, "game"),
		m.Setup.Budget, opponent(m.Setup), m.Setup.OpponentBudget, m.strength()))
}

// Pairing says who played whom, and where. An engine that kept its own time has the time that it took.
func (m Match) Pairing() string {
	s, theirs := m.Setup, brief(m.Setup.OpponentBudget)
	if s.OpponentBudget == (summary.TimeControl{}) && m.Match.OpponentMeanPlySeconds > 0 {
		theirs = fmt.Sprintf("a mean of %.3g s", m.Match.OpponentMeanPlySeconds)
	}
	text := fmt.Sprintf("%s at %s against %s at %s, on %s%s", s.Agent, brief(s.Budget), opponent(s), theirs, s.Boards, refereeing(s))
	if forfeits := m.Match.Total.Forfeits; forfeits > 0 {
		text += ", with " + count(forfeits, "forfeit")
	}
	return text
}

// WDL is the agent's wins, draws and losses, as in "17-2-1".
func (m Match) WDL() string { return stats.FormatWDL(m.Match.Total.WDL) }

// Elo is the agent's lead, with its interval.
func (m Match) Elo() string { return figure.Elo(m.Match.Total.Elo) }

// Share is the agent's part of the points, with a draw as half a win.
func (m Match) Share() string { return figure.Decimal(100*m.Match.Total.WDL.Share(), 1) + "%" }

// Times is a sentence on the time that each side really took.
func (m Match) Times() string {
	return fmt.Sprintf("A ply took the agent %.3f s on average, and its opponent %.3f s.", m.Match.Total.MeanPlySeconds, m.Match.OpponentMeanPlySeconds)
}

func (m Match) strength() string {
	switch elo := m.Match.Total.Elo; {
	case elo.Low > 0:
		return "the agent is the stronger"
	case elo.High < 0:
		return "the opponent is the stronger"
	}
	return "these games do not show which is the stronger"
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
	text := fmt.Sprintf("The agent took %.3f s for a ply on average and %.3f s for its slowest, which is %s the course's %d s.",
		total.MeanPlySeconds, total.SlowestPlySeconds, side[total.SlowestPlySeconds <= plyLimitSeconds], plyLimitSeconds)
	if peak := m.Match.PeakBytes; peak > 0 {
		text += fmt.Sprintf(" It held at most %s MB, %s the course's %d GB.",
			figure.Count(summary.Megabytes(peak)), side[peak <= memoryLimitBytes], memoryLimitBytes>>30)
	}
	return text
}

// Machines describes the computers that played some runs.
func Machines(runs []summary.Summary) string {
	var all []string
	for _, run := range runs {
		m := run.Setup.Machine
		text := fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(m.CPU, "an unnamed processor"), count(m.Cores, "core"), m.OS, m.Arch)
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return printable.List(all)
}
