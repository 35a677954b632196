package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// readRecord reads a file, or standard input for "-". name is what messages call it.
// The rules that a record names yield only to a --rules that the user gave.
func readRecord(command *cobra.Command, path string, rules cdc.Rules) (name string, read record.Record, err error) {
	if path == "-" {
		name = "standard input"
		read, err = record.Read(name, command.InOrStdin(), rules)
	} else {
		name = path
		read, err = record.ReadFile(path, rules)
	}
	if err == nil && command.Flags().Changed("rules") {
		read.Game.SetRules(rules)
	}
	return name, read, err
}

// readRecordOrPosition is readRecord, but takes arguments that name no file for a position.
func readRecordOrPosition(command *cobra.Command, args []string, rules cdc.Rules) (name string, read record.Record, err error) {
	if _, err := os.Stat(args[0]); err == nil || len(args) == 1 && args[0] == "-" {
		if len(args) > 1 {
			return "", read, fmt.Errorf("%s reads one file, but got %d arguments", command.Name(), len(args))
		}
		return readRecord(command, args[0], rules)
	}
	name = "the position"
	text := strings.TrimSpace(strings.Join(args, " "))
	if read, err = record.Read(name, strings.NewReader(text), rules); errors.Is(err, record.ErrNoBoard) {
		err = fmt.Errorf("%q is no file, and no position: want 32 squares of KGMRNCPkgmrncp-X, and r or b", text)
	}
	return name, read, err
}

var beginsWithEmptySquare = regexp.MustCompile(`^-[-/| KGMRNCPXkgmrncp]{15}`)

// shieldPositions keeps a position whose first square is empty from being taken for a flag.
func shieldPositions(args []string) []string {
	shielded := make([]string, len(args))
	for i, arg := range args {
		shielded[i] = beginsWithEmptySquare.ReplaceAllString(arg, " $0")
	}
	return shielded
}
