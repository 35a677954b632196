package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/chess/record"
	"darkchess/internal/experiment/runspec"
)

func newVerifyCommand() *cobra.Command {
	var rulesName string
	command := &cobra.Command{
		Use:   "verify [--rules NAME] FILE...",
		Short: "Replay game records and say how each ends",
		Long: `Replay each record and print its path, ending and plies, separated by tabs.
The ending is no-move, quiet-limit, repetition or unfinished: the first one that
the plies reach under the rules, whatever the record's result line says.
Without --rules, a record that names its rules is replayed under those.
A bad file is reported on standard error, and makes the exit status 1.`,
		Example: "  experiments verify --rules server2021 records/*.txt",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			rules, err := cdc.ParseRules(rulesName)
			if err != nil {
				return err
			}
			return verifyRecords(command, paths, rules)
		},
	}
	command.Flags().StringVar(&rulesName, "rules", cdc.HW2.String(), runspec.RulesHelp)
	return command
}

func verifyRecords(command *cobra.Command, paths []string, rules cdc.Rules) error {
	bad := 0
	for _, path := range paths {
		_, read, err := readRecord(command, path, rules)
		if err != nil {
			fmt.Fprintln(command.ErrOrStderr(), printable.Text(err.Error()))
			bad++
			continue
		}
		ending, plies := record.FirstEnding(read.Game)
		if _, err := fmt.Fprintf(command.OutOrStdout(), "%s\t%v\t%d\n", printable.Text(path), ending, plies); err != nil {
			return err
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of %d files could not be read", bad, len(paths))
	}
	return nil
}
