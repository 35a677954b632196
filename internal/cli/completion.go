package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/study"
	"darkchess/internal/referee/arena"
)

// addCompletions offers the values of the flags that mean the same in every command.
func addCompletions(command *cobra.Command) {
	for name, values := range map[string][]string{
		"game":   arena.GameNames(),
		"preset": player.Presets(),
		"prng":   prng.Names(),
		"rules":  cdc.RulesNames(),
	} {
		complete(command, name, values)
	}
	if command.Flags().Lookup("set") != nil {
		// An error says only that this command has no such flag.
		_ = command.RegisterFlagCompletionFunc("set", completeParameter)
		_ = command.RegisterFlagCompletionFunc("vary", completeParameter)
	}
	if command.Flags().Lookup("weights") != nil { // it has the agent's own flags
		for _, p := range new(player.Settings).Params() {
			complete(command, p.Name, p.Choices)
		}
	}
}

// complete offers a flag's values, if the command has that flag and it has none yet.
func complete(command *cobra.Command, flag string, values []string) {
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// completeParameter completes NAME=VALUE,VALUE for the game and the agent that the command line has so far.
func completeParameter(command *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	name, _, hasValue := strings.Cut(typed, "=")
	done := typed[:strings.LastIndexAny(typed, "=,")+1]
	for _, p := range study.Parameters(command.Flag("game").Value.String(), command.Flag("agent").Value.String()) {
		if !hasValue {
			offers = append(offers, cobra.CompletionWithDesc(p.Name+"=", p.Help))
		} else if p.Name == name {
			for _, choice := range p.Choices {
				offers = append(offers, done+choice)
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
