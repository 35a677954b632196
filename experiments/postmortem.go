package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/postmortem"
)

func newPostmortemCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "postmortem RUN",
		Short: "Sort the games that side A drew or lost by their cause",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			cases, err := postmortem.Collect(args[0])
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "game\tA played\tlast position\tcause")
			for _, c := range cases {
				fmt.Fprintf(table, "%s\t%v\t%v\t%s\n", printable.Text(c.ID), c.Side, c.Final, c.Cause)
			}
			fmt.Fprintln(table, "\ngames\tcause")
			for _, count := range postmortem.Count(cases) {
				fmt.Fprintf(table, "%d\t%s\n", count.Games, count.Cause)
			}
			return table.Flush()
		},
	}
}
