package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/record"
	"darkchess/internal/results/sheet"
)

func newSpeedCommand() *cobra.Command {
	var (
		duration  time.Duration
		generator string
		format    tableFormat
	)
	command := &cobra.Command{
		Use:   "speed [FILE...]",
		Short: "Measure playouts a second on one core, from the given boards or the ten",
		RunE: func(command *cobra.Command, paths []string) error {
			if duration <= 0 {
				return errors.New("--time must be positive")
			}
			source, err := prng.New(generator, 1)
			if err != nil {
				return err
			}
			starts, err := speedStarts(paths)
			if err != nil {
				return err
			}
			rate := func(portable bool) string {
				return fmt.Sprintf("%.0f", playout.Rate(source, starts, portable, duration))
			}
			table := sheet.Table{Columns: []string{"kernel", "playouts a second"}, AlignLeft: true}
			if table.Add("portable", rate(true)); playout.HasAVX2() {
				table.Add("AVX2", rate(false))
			} else {
				table.Add("AVX2", "not on this processor")
			}
			return format.write(command, table)
		},
	}
	command.Flags().DurationVar(&duration, "time", 3*time.Second, "how long to measure each kernel")
	command.Flags().StringVar(&generator, "prng", prng.Default, "random number generator")
	format.register(command)
	return command
}

func speedStarts(paths []string) ([]cdc.Position, error) {
	var starts []cdc.Position
	for _, path := range paths {
		game, err := readFaceUpGame(path, cdc.Server2021)
		if err != nil {
			return nil, err
		}
		starts = append(starts, game.Position())
	}
	if len(paths) > 0 {
		return starts, nil
	}
	ten, err := boards.All()
	for _, board := range ten {
		starts = append(starts, board.Position)
	}
	return starts, err
}

// readFaceUpGame reads a file whose last position can be searched.
func readFaceUpGame(path string, rules cdc.Rules) (*cdc.Game, error) {
	read, err := record.ReadFile(path, rules)
	if err != nil {
		return nil, err
	}
	if read.Game.Position().Bitboard(cdc.FaceDown) != 0 {
		return nil, fmt.Errorf("%s: some pieces are face down, and this command needs all face up", path)
	}
	return read.Game, checkOpen(path, read.Game)
}
