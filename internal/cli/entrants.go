package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/player"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
)

// entrantFlags gives a match and a tournament the flags that a study has from its options.
type entrantFlags struct {
	playFlags
	agent, preset string
	games         int
}

func (f *entrantFlags) register(command *cobra.Command, gamesHelp string) {
	flags := command.Flags()
	flags.StringVar(&f.preset, "preset", "", "the `NAME` of the agent's preset: "+strings.Join(player.Presets(), " or "))
	flags.IntVar(&f.games, "games", 0, gamesHelp+", on random deals unless there are --boards")
	f.playFlags.register(command)
	command.MarkFlagsMutuallyExclusive("games", "deals")
}

// check also turns --games into deals, of which each of some rounds needs its own.
func (f *entrantFlags) check(command *cobra.Command, rounds int) error {
	if command.Flags().Changed("games") {
		if f.games < 2 || f.games > 2*paired.MaxPairs || f.games%2 != 0 {
			return fmt.Errorf("--games cannot be %d: want an even number from 2 to %d, as each board is played from both sides", f.games, 2*paired.MaxPairs)
		}
		if len(f.boards) == 0 {
			f.deals = min(f.games/2*min(rounds, paired.MaxPairs), paired.MaxPairs)
		}
	}
	if command.Flags().Changed("preset") {
		if _, err := player.Preset(f.preset); err != nil {
			return err
		}
	}
	return f.playFlags.check(command)
}

// engines starts the commands. Of the first few, each bundled agent that names no preset gets --preset.
func (f *entrantFlags) engines(command *cobra.Command, first int, commandLines ...string) (arena.Engines, error) {
	engines, err := f.playFlags.engines(command, commandLines...)
	if err != nil || f.preset == "" {
		return engines, err
	}
	withPreset := slices.Clone(commandLines)
	for i, e := range engines[:first] {
		if e.BundledName() == "agent" && e.Parameters(nil)["preset"] == "" {
			withPreset[i] = e.WithFlags("--preset", f.preset)
		}
	}
	if slices.Equal(withPreset, commandLines) {
		return nil, fmt.Errorf("--preset is for this project's agent, when its command names no preset, and so not for %q", commandLines[0])
	}
	return f.playFlags.engines(command, withPreset...)
}
