package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/internal/experiment/boardset"
	"darkchess/internal/results/sheet"
)

func newBoardsCommand() *cobra.Command {
	recipe, folder := boardset.Standard(), ""
	var format tableFormat
	command := &cobra.Command{
		Use:   "boards",
		Short: "Generate fair face-up boards, ordered from easy to hard",
		Long: "Generate fair face-up boards, ordered from easy to hard.\n" +
			"With no flags it makes the ten boards of the match again, which takes a few minutes.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := cmp.Or(checkPositive(command.Flags()), boardset.CheckFolder(folder, recipe.Count)); err != nil {
				return err
			}
			boards, err := recipe.Make(command.Context(), func(board boardset.Board, fair bool) {
				fmt.Fprintf(command.ErrOrStderr(), "candidate %d: red takes %.0f%%, fair: %t\n", board.Candidate, 100*board.RedShare, fair)
			})
			if err != nil {
				return err
			}
			if err := format.write(command, boardTable(boards)); err != nil {
				return err
			}
			return boardset.Write(folder, boards)
		},
	}
	flags := command.Flags()
	flags.StringVar(&folder, "out", "runs/boards", "folder for the board files")
	flags.Uint64Var(&recipe.Seed, "seed", recipe.Seed, "seed of the candidates and their games")
	flags.IntVar(&recipe.Count, "count", recipe.Count, "number of boards")
	flags.Float64Var(&recipe.MaxClustering.Colour, "cluster-color", recipe.MaxClustering.Colour, "most clustering of the colours, 0 to 1")
	flags.Float64Var(&recipe.MaxClustering.Strength, "cluster-strength", recipe.MaxClustering.Strength, "most clustering of strong pieces, 0 to 1")
	flags.IntVar(&recipe.FairnessGames, "fairness-games", recipe.FairnessGames, "games of baseline self-play on each candidate")
	flags.Float64Var(&recipe.MaxBias, "max-bias", recipe.MaxBias, "how far from 0.5 red's share of those games' points may be")
	flags.IntVar(&recipe.RankingPairs, "ranking-pairs", recipe.RankingPairs, "pairs of games of the classic preset on each board")
	flags.IntVar(&recipe.Playouts, "playouts", recipe.Playouts, "playouts a ply in all these games")
	flags.IntVar(&recipe.Iterations, "iterations", 0, "iterations a ply, in place of playouts")
	command.MarkFlagsMutuallyExclusive("playouts", "iterations")
	format.register(command)
	return command
}

func boardTable(boards []boardset.Board) sheet.Table {
	table := sheet.Table{Columns: []string{"board", "candidate", "colour", "strength", "red's share", "classic's score a game", "position"}, AlignLeft: true}
	for i, board := range boards {
		table.Add(boardset.Name(i, len(boards)), board.Candidate, fmt.Sprintf("%.2f", board.Clustering.Colour), fmt.Sprintf("%.2f", board.Clustering.Strength),
			fmt.Sprintf("%.0f%%", 100*board.RedShare), fmt.Sprintf("%.2f (%.2f to %.2f)", board.Score.Mean, board.Score.Low, board.Score.High), board.Position)
	}
	return table
}
