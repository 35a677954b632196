package rating

import (
	"fmt"
	"slices"

	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// A roster recognises a player in different runs.
type roster struct {
	numbers map[identity]int
	entries []entry
}

// identity is all that makes a player's strength.
type identity struct {
	// command has no folders and no budget, and includes a study's flags.
	command           string
	budget            summary.TimeControl
	checksum, version string
}

type entry struct {
	identity
	engine arena.Engine
}

func (r *roster) number(engines arena.Engines, player arena.Player, limits arena.Limits) (int, error) {
	e, err := engines.Lookup(player.Engine)
	if err != nil {
		return 0, err
	}
	budget := e.Budget(player.Budget)
	id := identity{e.Mode() + summary.CommandName(e.Setting(player.Flags)), summary.TimeControl{Playouts: budget.Playouts, Seconds: budget.Time.Seconds()}, e.Checksum, e.Version}
	if budget == (protocol.Budget{}) {
		id.budget.GameSeconds = limits.Clock.Seconds()
	}
	if r.numbers == nil {
		r.numbers = map[identity]int{}
	}
	number := numberOf(r.numbers, id)
	if number == len(r.entries) {
		r.entries = append(r.entries, entry{id, e})
	}
	if number >= MaxPlayers {
		return 0, fmt.Errorf("it brings the players to more than %d, the most to rate: every setting of a study is one, and every probe of tuning", MaxPlayers)
	}
	return number, nil
}

// players names each by its command, and by as much more as it takes to tell them apart.
func (r *roster) players() []Player {
	var budgets []summary.TimeControl
	for _, e := range r.entries {
		if e.budget != (summary.TimeControl{}) {
			budgets = append(budgets, e.budget)
		}
	}
	budgetsDiffer := len(slices.Compact(budgets)) > 1
	players := make([]Player, len(r.entries))
	for i, e := range r.entries {
		name := e.command
		if budgetsDiffer && e.budget != (summary.TimeControl{}) {
			name += ", " + e.budget.String()
		}
		namesake := func(other entry) bool {
			return other.identity != e.identity && other.command == e.command && (budgetsDiffer && other.budget == e.budget || !budgetsDiffer)
		}
		if slices.ContainsFunc(r.entries, namesake) {
			name += fmt.Sprintf(" (version %s, build %.6s)", e.version, e.checksum)
		}
		players[i] = Player{name, e.engine}
	}
	return players
}
