package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/results/sheet"
)

// tableFormat is a key of [sheet.Formats], and the flag that chooses it.
type tableFormat string

func tableFormats() []string { return slices.Sorted(maps.Keys(sheet.Formats)) }

func (f *tableFormat) register(command *cobra.Command) {
	*f = "table"
	command.Flags().Var(f, "format", "write the tables in the format `NAME`: "+strings.Join(tableFormats(), ", "))
	complete(command, "format", tableFormats())
}

func (f *tableFormat) String() string { return string(*f) }

func (*tableFormat) Type() string { return "string" }

func (f *tableFormat) Set(name string) error {
	if sheet.Formats[name] == nil {
		return fmt.Errorf("want one of %s", strings.Join(tableFormats(), ", "))
	}
	*f = tableFormat(name)
	return nil
}

func (f *tableFormat) write(command *cobra.Command, tables ...sheet.Table) error {
	return sheet.Formats[string(*f)](sheet.Sheet{Tables: tables}, command.OutOrStdout())
}
