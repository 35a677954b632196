// Package summary defines the small JSON files in results/. A run's journal
// holds its games; its summary holds all that a figure or the report needs.
package summary

import (
	"fmt"

	"darkchess/internal/results/stats"
)

// Version is the format version that [Write] stamps. [Read] brings earlier ones up to it.
const Version = 2

// Kind says which experiment a summary describes.
type Kind string

// The kinds of summary. Each has a field of the same name in [Summary].
const (
	KindMatch      Kind = "match"
	KindSweep      Kind = "sweep"
	KindAblation   Kind = "ablation"
	KindGenerators Kind = "generators"
	KindSPRT       Kind = "sprt"
	KindTune       Kind = "tune"
	KindPerfect    Kind = "perfect"
	KindRatings    Kind = "ratings"
)

// MatchGames is the length of the homework's match. Scores are quoted per
// this many games, so they run from 0 to 26.
const MatchGames = 20

// ScoreHeading stands above a column of such scores.
var ScoreHeading = fmt.Sprintf("per %d games", MatchGames)

// Summary is the result of one run. Of the pointers, only Kind's is set.
type Summary struct {
	Version int  `json:"version"`
	Kind    Kind `json:"kind"`
	// Name is the run's name, which its files in results/ and plots/ share.
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	// Command made the summary. Version 1 lacks it.
	Command string `json:"command,omitempty"`
	// Bundled marks a result that comes with the project, and so is not its user's work.
	Bundled bool  `json:"bundled,omitempty"`
	Setup   Setup `json:"setup"`

	Match      *Match      `json:"match,omitempty"`
	Sweep      *Sweep      `json:"sweep,omitempty"`
	Ablation   *Ablation   `json:"ablation,omitempty"`
	Generators *Generators `json:"generators,omitempty"`
	SPRT       *SPRT       `json:"sprt,omitempty"`
	Tune       *Tune       `json:"tune,omitempty"`
	Perfect    *Perfect    `json:"perfect,omitempty"`
	Ratings    *Ratings    `json:"ratings,omitempty"`
}

// Setup is the conditions of a run. It holds no path: see [CommandName].
type Setup struct {
	// Agent and Opponent are the two commands. Results are from Agent's side.
	Agent    string `json:"agent"`
	Opponent string `json:"opponent"`
	// The builds are the engines' digests: see [Build]. Version 1 lacks them.
	AgentBuild    string `json:"agent_build,omitempty"`
	OpponentBuild string `json:"opponent_build,omitempty"`
	// Preset is empty if Agent is not known to be the bundled agent.
	Preset string `json:"preset,omitempty"`
	// Fixed holds the parameters that differ from Preset in every game.
	Fixed map[string]string `json:"fixed,omitempty"`
	// Boards describes the start positions, such as "200 random deals".
	Boards         string      `json:"boards"`
	Rules          string      `json:"rules"`
	Budget         TimeControl `json:"budget"`
	OpponentBudget TimeControl `json:"opponent_budget"`
	// Games counts every game of the run, a confirmation's included.
	Games   int     `json:"games"`
	Seed    uint64  `json:"seed"`
	Machine Machine `json:"machine"`
	// Adjudicate is the value at which hopeless games were ended, or zero.
	Adjudicate float64 `json:"adjudicate,omitempty"`
}

// Build names a build of an engine by the start of its SHA-256, as sha256sum prints it.
func Build(checksum string) string { return fmt.Sprintf("%.8s", checksum) }

// Machine is the computer that played the games.
type Machine struct {
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
}

// Result is how one player, or one setting of it, did.
type Result struct {
	Games int       `json:"games"`
	WDL   stats.WDL `json:"wdl"`
	// Score is the homework's score per [MatchGames] games.
	Score stats.Estimate `json:"score"`
	Elo   stats.Estimate `json:"elo"`
	// AdjustedElo is Elo with the luck of the flips taken out. It is nil unless that is more precise.
	AdjustedElo *stats.Estimate `json:"luck_adjusted_elo,omitempty"`
	Faults
	Variety
	// OnTheseBoards is nil unless [Variety.RoundsTell].
	OnTheseBoards *BoardsResult `json:"on_these_boards,omitempty"`
}

// BoardsResult has the intervals that hold for the boards that were played, and for no others.
type BoardsResult struct {
	Score stats.Estimate `json:"score"`
	Elo   stats.Estimate `json:"elo"`
}

// Difference is one score less another, per [MatchGames] games, paired by
// deal. A setting's difference from itself is all zeros, with P of 1.
type Difference struct {
	stats.Estimate
	// P is the two-sided p-value, adjusted by Holm's method for the other
	// comparisons that the same table could have shown.
	P float64 `json:"p"`
	// Significant is P < 0.05. It is the test for a claim that scores differ;
	// the interval is not adjusted.
	Significant bool `json:"significant"`
	// Detectable is the true difference that this one comparison, tested alone,
	// would have found four times in five; 0 if the games are too few to say.
	Detectable float64 `json:"detectable"`
	// Unequal counts the starts on which the scores differed. It is missing from version 1.
	Unequal int `json:"unequal_pairs,omitempty"`
	// OnTheseBoards holds for the boards that were played, and for no others. It is nil unless [Variety.RoundsTell].
	OnTheseBoards *Difference `json:"on_these_boards,omitempty"`
}
