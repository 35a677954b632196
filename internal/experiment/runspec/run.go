// Package runspec is the one description of a run that matches, tournaments and studies share.
//
// Each of its settings is declared once, as an [Option], which is both a flag and a key of a file.
// [Run.Fill] reads those, [Run.Settle] checks them and adds the defaults, and [Run.BoardSet] and
// [Run.Pairing] then give what makes the jobs.
package runspec

import (
	"cmp"
	"errors"

	"darkchess/cdc"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// Run says who plays what, and under which conditions. Its JSON is a part of the key by which a study resumes.
type Run struct {
	Game  string    `json:"-"`
	Rules cdc.Rules `json:"-"`
	// Agent and Opponent are commands, and empty for the game's usual engines.
	Agent, Opponent, Preset string `json:"-"`
	// Boards are files and folders. They exclude Deals.
	Boards []string `json:"-"`
	Deals  int      `json:"-"`
	// Games, unless zero, is for each two players that meet.
	Games int    `json:"-"`
	Seed  uint64 `json:"-"`

	// Budget is for a side with none of its own. Once the run is settled, it is the agent's.
	Budget         protocol.Budget `json:"budget"`
	OpponentBudget protocol.Budget `json:"opponent_budget"`
	AgentBudget    protocol.Budget `json:"-"`
	// DefaultBudget is for a run that names none. If it has both a time and a count, every budget
	// of the run has those two halves, each for a part of the games.
	DefaultBudget protocol.Budget `json:"-"`

	KeepColors bool         `json:"keep_colors"`
	Contested  bool         `json:"contested,omitempty"`
	Sparse     bool         `json:"sparse,omitempty"`
	FaceDown   bool         `json:"face_down,omitempty"`
	Limits     arena.Limits `json:"limits"`

	// Variant is the game under its rules, once the run is settled.
	Variant arena.Variant `json:"-"`

	// file and lines say where each key was given. A flag has line 0.
	file  string
	lines map[string]int
}

// New returns the defaults, given that of the budget.
func New(budget protocol.Budget) Run {
	return Run{Game: arena.GameNames()[0], Seed: 1, DefaultBudget: budget, Limits: arena.Limits{Startup: arena.DefaultStartupLimit}}
}

// Settle fills in the defaults that depend on other settings, and refuses what the game lacks. Call it once.
func (r *Run) Settle() (err error) {
	if r.Variant, err = arena.ChooseVariant(r.Game, r.Rules); err != nil {
		return r.Blame("game", err)
	}
	r.Limits.Ply = cmp.Or(r.Limits.Ply, r.Variant.Traits().PlyLimit)
	shared := r.budgetOr(r.Budget, r.DefaultBudget)
	if r.Limits.Clock > 0 && !r.hasHalves() {
		shared = r.Budget
	}
	r.Budget, r.OpponentBudget = r.budgetOr(r.AgentBudget, shared), r.budgetOr(r.OpponentBudget, shared)
	if r.Preset != "" && r.Variant.Traits().Name != arena.DarkChess {
		return r.Blame("preset", errors.New("presets are for dark chess, not "+r.Game))
	}
	return r.Blame("game", r.Pairing("", "").Check())
}

func (r *Run) hasHalves() bool { return r.DefaultBudget.Time > 0 && r.DefaultBudget.Count() > 0 }

// budgetOr fills in a budget that is missing, or each half that is.
func (r *Run) budgetOr(own, fallback protocol.Budget) protocol.Budget {
	if !r.hasHalves() {
		return cmp.Or(own, fallback)
	}
	whole := cmp.Or(own.Untimed(), fallback.Untimed())
	whole.Time = cmp.Or(own.Time, fallback.Time)
	return whole
}

// BoardSet returns the starts. A run that names neither boards nor deals gets some deals, or if that is zero the game's usual starts.
func (r *Run) BoardSet(deals int) paired.BoardSet {
	set := paired.BoardSet{Variant: r.Variant, Paths: r.Boards, Seed: r.Seed, Contested: r.Contested, Sparse: r.Sparse, FaceDown: r.FaceDown}
	usual := r.Variant.Traits().UsualDeals
	if r.FaceDown || r.Contested {
		usual = summary.MatchGames / 2
	}
	if len(r.Boards) == 0 {
		set.Deals = cmp.Or(r.Deals, min(deals, paired.MaxPairs), usual)
	}
	return set
}

// Pairing sets two named engines against each other, as the agent and the opponent.
func (r *Run) Pairing(a, b string) paired.Pairing {
	return paired.Pairing{
		Players: [2]arena.Player{{Engine: a, Budget: r.Budget}, {Engine: b, Budget: r.OpponentBudget}},
		Variant: r.Variant, Limits: r.Limits, Seed: r.Seed, KeepColors: r.KeepColors,
	}
}
