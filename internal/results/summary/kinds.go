package summary

import (
	"math"

	"darkchess/internal/results/randtest"
	"darkchess/internal/results/stats"
)

// Match is a match between two engines.
type Match struct {
	// Rows has a row for each board. It may be empty in a match on many deals.
	Rows  []MatchRow `json:"rows"`
	Total MatchRow   `json:"total"`
	// Superiority is the likelihood, from 0 to 1, that the agent is stronger.
	Superiority            float64        `json:"superiority"`
	OpponentScore          stats.Estimate `json:"opponent_score"`
	OpponentMeanPlySeconds float64        `json:"opponent_mean_ply_seconds,omitempty"`
	// The most memory that one process of each engine held; 0 if unknown.
	PeakBytes         int64 `json:"peak_bytes"`
	OpponentPeakBytes int64 `json:"opponent_peak_bytes"`
	// Causes counts the games that the agent did not win, the commonest cause first.
	Causes []Cause `json:"causes,omitempty"`
}

// Megabytes rounds a peak of memory, so that a match's table and the report give one figure.
func Megabytes(bytes int64) int { return int(math.RoundToEven(float64(bytes) / (1 << 20))) }

// Cause is a reason for lost points, as package postmortem words it.
type Cause struct {
	Cause string `json:"cause"`
	Games int    `json:"games"`
}

// MatchRow is the games on one board, or on all of them. A board's intervals hold for that board alone.
type MatchRow struct {
	Board string `json:"board"`
	// Position is the board as cdc.ParsePosition reads it; empty in the total.
	Position string `json:"position,omitempty"`
	Result
	// Points is the plain sum of the agent's points in these games.
	Points float64 `json:"points"`
	// The agent's time for a ply.
	MeanPlySeconds    float64 `json:"mean_ply_seconds"`
	SlowestPlySeconds float64 `json:"slowest_ply_seconds"`
}

// Sweep is one parameter, or a grid of two, tried on the same deals.
type Sweep struct {
	Axes Axes `json:"axes"`
	// Points has a point for each value; in a grid the last axis runs fastest.
	Points []Point `json:"points"`
	// Best indexes the point with the highest score, which Differences are from.
	Best int `json:"best"`
	// Confirmation is nil if none was asked for, or if Best is the default.
	Confirmation *Confirmation `json:"confirmation,omitempty"`
}

// Axis is a swept parameter.
type Axis struct {
	Param  string   `json:"param"`
	Help   string   `json:"help"`
	Values []string `json:"values"`
	// Numeric says that Values are in ascending order, and that [Number] reads them.
	Numeric bool `json:"numeric"`
	// Default is the value before the sweep, which Values need not hold. It is
	// empty if there is none.
	Default string `json:"default"`
}

// Point is one setting among several that played the same deals.
type Point struct {
	// Label names the point: "c=0.4", "no rave", "pcg32".
	Label string `json:"label"`
	// Values has the point's value on each axis of a sweep. In an ablation it
	// has the technique's name, and in a generator study the generator's.
	Values []string `json:"values,omitempty"`
	Result
	// Difference is this point's score less the reference point's.
	Difference Difference `json:"difference"`
	// SameAs labels the first point whose every game had the length, ending and scores of this one's.
	SameAs string `json:"same_as,omitempty"`
}

// Confirmation is a chosen setting and the default, each against the opponent,
// on games that had no part in the choice.
type Confirmation struct {
	Boards  string `json:"boards"`
	Chosen  Result `json:"chosen"`
	Default Result `json:"default"`
	// Difference is Chosen's score less Default's.
	Difference Difference `json:"difference"`
	// Identical says that the two played the same games: see [Point.SameAs].
	Identical bool `json:"identical,omitempty"`
	// SameBoards says that it played boards that had a part in the choice, which may suit only those.
	SameBoards bool `json:"same_boards,omitempty"`
}

// Ablation is the preset, and the preset without each technique in turn.
type Ablation struct {
	Full Point `json:"full"`
	// Without has Differences from Full: below zero, the technique helps.
	Without []Point `json:"without"`
}

// Generators compares the random number generators.
type Generators struct {
	Rows []Generator `json:"rows"`
	// TestNumbers is how many numbers the statistical tests were given.
	TestNumbers int `json:"test_numbers"`
	// Each comparison is nil if it was not run. The first may be at equal iterations instead.
	EqualPlayouts *Comparison `json:"equal_playouts,omitempty"`
	EqualTime     *Comparison `json:"equal_time,omitempty"`
}

// CountUnit names the budget of EqualPlayouts.
func (g *Generators) CountUnit() string {
	if g.EqualPlayouts == nil {
		return "playouts"
	}
	return g.EqualPlayouts.Budget.Unit()
}

// Timed is false for a study that left the speeds out.
func (g *Generators) Timed() bool { return len(g.Rows) > 0 && g.Rows[0].NumbersPerSecond.Mean > 0 }

// Generator is one generator's speed, from repeated timings, and quality.
type Generator struct {
	Name              string            `json:"name"`
	Bits              int               `json:"bits"`
	NumbersPerSecond  stats.Estimate    `json:"numbers_per_second"`
	PlayoutsPerSecond stats.Estimate    `json:"playouts_per_second"`
	Tests             []randtest.Result `json:"tests"`
}

// Comparison is the agent's score with each generator under one budget.
type Comparison struct {
	Boards         string      `json:"boards"`
	Budget         TimeControl `json:"budget"`
	OpponentBudget TimeControl `json:"opponent_budget"`
	// Points is in the order of [Generators.Rows].
	Points []Point `json:"points"`
	// Reference indexes the point that Differences are from.
	Reference int `json:"reference"`
	// P is the smallest adjusted p-value over every two generators, and Differ
	// says that it is below 0.05.
	P      float64 `json:"p"`
	Differ bool    `json:"differ"`
	// Detectable is the difference in score between two generators that the
	// adjusted test would have found four times in five; 0 if unknown.
	Detectable float64 `json:"detectable"`
}

// Decision is the outcome of a sequential test.
type Decision string

// The decisions.
const (
	AcceptH0  Decision = "H0" // the agent gains Elo0 rather than Elo1
	AcceptH1  Decision = "H1" // the agent gains Elo1 rather than Elo0
	Undecided Decision = "undecided"
)

// SPRT is a sequential test of whether the agent is stronger than the opponent.
type SPRT struct {
	stats.SPRT
	Lower    float64     `json:"lower"`
	Upper    float64     `json:"upper"`
	LLR      float64     `json:"llr"`
	Decision Decision    `json:"decision"`
	Pairs    stats.Pairs `json:"pairs"`
	Result   Result      `json:"result"`
	// OnTheseBoards is the verdict of a test that is [Undecided] because its boards are too few to speak for others.
	OnTheseBoards Decision `json:"on_these_boards,omitempty"`
	// Exhausted says that the test stopped because the engines played no new games.
	Exhausted bool `json:"exhausted,omitempty"`
	// Trace is the path of the log-likelihood ratio, thinned.
	Trace []SPRTStep `json:"trace"`
}

// SPRTStep is the log-likelihood ratio after some games.
type SPRTStep struct {
	Games int     `json:"games"`
	LLR   float64 `json:"llr"`
}

// Tune is a run of SPSA.
type Tune struct {
	Params     []TunedParam `json:"params"`
	Iterations int          `json:"iterations"`
	// Trace is the path of the parameters, thinned.
	Trace        []TuneStep    `json:"trace"`
	Confirmation *Confirmation `json:"confirmation,omitempty"`
	// Games and Faults are those of all the probes. Summaries from before release 0.3.0 lack them.
	Games int `json:"games,omitempty"`
	Faults
	// Forfeited has the probes in whose games either side forfeited, in the order of their values.
	Forfeited []Probe `json:"forfeited,omitempty"`
}

// Probe is a setting that tuning tried.
type Probe struct {
	// Values is in the order of [Tune.Params].
	Values []float64 `json:"values"`
	Games  int       `json:"games"`
	Faults
}

// TunedParam is a parameter, the range searched, and where it began and ended.
type TunedParam struct {
	Name string `json:"name"`
	// Unit is "ms" for a time, and otherwise empty.
	Unit  string  `json:"unit,omitempty"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Start float64 `json:"start"`
	Tuned float64 `json:"tuned"`
}

// TuneStep is the parameters, in the order of [Tune.Params], after an iteration.
type TuneStep struct {
	Iteration int       `json:"iteration"`
	Values    []float64 `json:"values"`
}

// Perfect is how often MCTS finds a move of Connect 4 that keeps the position's true outcome.
type Perfect struct {
	C []float64 `json:"c"`
	// Playouts holds the budgets, which count iterations instead if InIterations.
	Playouts     []int `json:"playouts"`
	InIterations bool  `json:"in_iterations,omitempty"`
	// Percent has a row for each c, with an entry for each number of playouts.
	Percent [][]stats.Estimate `json:"percent"`
	// Chance is the percentage that a random move would reach.
	Chance float64 `json:"chance"`
}

// Unit names what the budgets count.
func (p *Perfect) Unit() string {
	if p.InIterations {
		return "iterations"
	}
	return "playouts"
}

// Ratings is the players of some runs on one Elo scale.
type Ratings struct {
	// Anchor names the player at zero.
	Anchor string `json:"anchor"`
	// Players begins with the best.
	Players []RatedPlayer `json:"players"`
	Runs    int           `json:"runs"`
	// Deals counts the different starts, and Distinct is as in [Variety].
	Deals    int `json:"deals"`
	Distinct int `json:"distinct_games,omitempty"`
	// Games were left out if they came a second time, had one player on both sides, or lacked the other game of their pair.
	Repeats  int `json:"repeats,omitempty"`
	Mirrors  int `json:"mirrors,omitempty"`
	Unpaired int `json:"unpaired,omitempty"`
}

// RatedPlayer is one engine, with its flags and budget.
type RatedPlayer struct {
	Name string `json:"name"`
	// Build is its engine's digest: see [Build].
	Build string    `json:"build,omitempty"`
	WDL   stats.WDL `json:"wdl"`
	stats.Rating
}
