package rating

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
	// command has no budget, and includes a study's flags.
	command           string
	budget            summary.TimeControl
	checksum, version string
}

type entry struct {
	identity
	// short is the command without its folders.
	short  string
	engine arena.Engine
}

func (r *roster) number(engines arena.Engines, player arena.Player, limits arena.Limits) (int, error) {
	e, err := engines.Lookup(player.Engine)
	if err != nil {
		return 0, err
	}
	words, budget := e.Setting(player.Flags), e.Budget(player.Budget)
	if len(words) == 0 {
		return 0, fmt.Errorf("the engine %q has no command", e.Name)
	}
	// Another engine's folder may hold its data, or tell two copies of one script apart.
	if words[0] = filepath.Clean(words[0]); e.Bundled() {
		words[0] = filepath.Base(words[0])
	}
	id := identity{command: e.Mode() + strings.Join(words, " "), checksum: e.Checksum, version: e.Version}
	if folder := e.Folder(); folder != "" {
		id.command = "cd " + filepath.Clean(folder) + " && " + id.command
	}
	if id.budget = (summary.TimeControl{Playouts: budget.Playouts, Iterations: budget.Iterations, Seconds: budget.Time.Seconds()}); budget == (protocol.Budget{}) {
		id.budget.GameSeconds = limits.Clock.Seconds()
	}
	if r.numbers == nil {
		r.numbers = map[identity]int{}
	}
	number := numberOf(r.numbers, id)
	if number >= MaxPlayers {
		return 0, fmt.Errorf("it brings the players to more than %d, the most to rate: every setting of a study is one, and every probe of tuning", MaxPlayers)
	}
	if number == len(r.entries) {
		r.entries = append(r.entries, entry{id, e.Mode() + summary.CommandName(words), e})
	}
	return number, nil
}

// describe notes the budget if all players share one, and the build of the last that is the plain agent.
func (r *roster) describe(setup *summary.Setup) {
	if !slices.ContainsFunc(r.entries, func(e entry) bool { return e.budget != r.entries[0].budget }) {
		setup.Budget = r.entries[0].budget
	}
	for _, e := range r.entries {
		if e.short == "agent" {
			setup.AgentBuild = summary.Build(e.checksum)
		}
	}
}

// players names each by its command, and by as much more as it takes to tell them apart.
func (r *roster) players() []Player {
	var none summary.TimeControl
	players := make([]Player, len(r.entries))
	for i, e := range r.entries {
		name := e.short
		if slices.ContainsFunc(r.entries, func(o entry) bool { return o.short == e.short && o.command != e.command }) {
			name = e.command
		}
		if e.budget != none && slices.ContainsFunc(r.entries, func(o entry) bool { return o.budget != e.budget && (o.budget != none || o.command == e.command) }) {
			name += ", " + e.budget.String()
		}
		if slices.ContainsFunc(r.entries, func(o entry) bool {
			return o.command == e.command && (o.checksum != e.checksum || o.version != e.version)
		}) {
			name += fmt.Sprintf(" (version %s, build %.6s)", e.version, e.checksum)
		}
		players[i] = Player{name, e.engine}
	}
	return players
}
