package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/postmortem"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/referee/journal"
)

type postmortemFlags struct {
	sides, rules, id string
	top, nodes       int
	format           tableFormat
}

func newPostmortemCommand() *cobra.Command {
	var f postmortemFlags
	command := &cobra.Command{
		Use:   "postmortem [flags] RUN|RECORD...",
		Short: "Show the plies that cost the most points, and totals by cause and phase",
		Long: `Search every ply of a run's games, or of records ("-" is standard input), for a better move.
Costs are in the homework's expected points, by the bundled evaluation, which can be wrong.
"experiments analyze --ply N RECORD" looks closer at one ply.`,
		Example: `  experiments postmortem runs/my-match
  experiments postmortem --side black --top 10 --nodes 300000 runs/my-match/records/0001a.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.sides, "side", "", "examine this `SIDE`: a, b, red, black or both (default: a, but both in a tournament or a record)")
	flags.StringVar(&f.id, "id", "", "examine only the game with this `ID`")
	flags.IntVar(&f.top, "top", 3, "show the `N` costliest plies of each game")
	flags.IntVar(&f.nodes, "nodes", postmortem.DefaultNodes, "search `N` positions to confirm a mistake")
	flags.StringVar(&f.rules, "rules", cdc.HW2.String(), "a record's "+runspec.RulesHelp)
	f.format.register(command)
	return command
}

func (f *postmortemFlags) run(command *cobra.Command, paths []string) error {
	const fewestNodes, mostNodes = 1000, 500_000_000
	switch {
	case f.top < 0:
		return fmt.Errorf("--top is %d, but cannot be negative", f.top)
	case f.nodes < fewestNodes || f.nodes > mostNodes:
		return fmt.Errorf("--nodes cannot be %d: want %d to %d", f.nodes, fewestNodes, mostNodes)
	}
	sides, err := postmortem.ParseSides(f.sides)
	if err != nil {
		return err
	}
	rules, err := cdc.ParseRules(f.rules)
	if err != nil {
		return err
	}
	reviews, err := postmortem.ReviewAll(command.Context(), f.nodes, func(visit func(postmortem.Case) error) error {
		visit = f.filter(command, visit)
		for _, path := range paths {
			if err := readCases(command, path, rules, sides, visit); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case len(reviews) == 0 && f.id != "":
		return fmt.Errorf("no game has the ID %q", f.id)
	case len(reviews) == 0:
		return fmt.Errorf("%s has no game yet", paths[0])
	}
	return f.format.write(command, postmortem.Tables(reviews, f.top)...)
}

// filter applies --id, and reports the progress of a long run.
func (f *postmortemFlags) filter(command *cobra.Command, visit func(postmortem.Case) error) func(postmortem.Case) error {
	begun, reported := map[string]bool{}, time.Now()
	return func(c postmortem.Case) error {
		if f.id != "" && c.ID != f.id {
			return nil
		}
		if time.Since(reported) > 10*time.Second {
			fmt.Fprintf(command.ErrOrStderr(), "Examined %s so far.\n", printable.Count(len(begun), "game"))
			reported = time.Now()
		}
		begun[c.ID] = true
		return visit(c)
	}
}

// readCases takes a path for a run's if it is a folder or a journal, and else for a record's.
func readCases(command *cobra.Command, path string, rules cdc.Rules, sides postmortem.Sides, visit func(postmortem.Case) error) error {
	// A pipe can be read only once, so it is not tried as a journal.
	if info, err := os.Stat(path); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		reader, err := journal.NewReader(path)
		if err == nil {
			defer reader.Close()
			return postmortem.ReadRun(reader, sides, visit)
		}
		if info.IsDir() || filepath.Ext(path) == filepath.Ext(journal.FileName) {
			return err
		}
	}
	name, read, err := readRecord(command, path, rules)
	if err != nil {
		return err
	}
	return postmortem.ReadRecord(name, read, sides, visit)
}
