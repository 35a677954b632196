package paired

import (
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

// Setup describes two players of a run for its summary. It leaves the boards,
// the rules and the number of games to the caller.
func Setup(header journal.Header, players [2]arena.Player, limits arena.Limits) summary.Setup {
	setup := summary.Setup{Seed: header.Seed, Machine: Machine(header.Machine), Adjudicate: limits.Adjudicate}
	for _, e := range header.Engines {
		if player := players[arena.A]; e.Name == player.Engine {
			setup.Agent, setup.Budget = describe(e, player, limits)
			setup.Preset, setup.AgentBuild = e.Preset(), summary.Build(e.Checksum)
		}
		if player := players[arena.B]; e.Name == player.Engine {
			setup.Opponent, setup.OpponentBudget = describe(e, player, limits)
			setup.OpponentBuild = summary.Build(e.Checksum)
		}
	}
	return setup
}

// Machine describes a computer for a summary.
func Machine(m journal.Machine) summary.Machine {
	return summary.Machine{CPU: m.CPU, Cores: m.Cores, OS: m.OS, Arch: m.Arch}
}

func describe(e arena.Engine, player arena.Player, limits arena.Limits) (string, summary.TimeControl) {
	budget := e.Budget(player.Budget)
	return summary.CommandName(e.Words()), summary.TimeControl{Playouts: budget.Playouts, Iterations: budget.Iterations, Seconds: budget.Time.Seconds(), GameSeconds: limits.Clock.Seconds()}
}
