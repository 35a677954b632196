package cli

import (
	"fmt"
	"log"
	"os"

	"github.com/spf13/cobra"

	"darkchess/games/catalog"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/selfplay"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/cluster"
	"darkchess/internal/referee/runner"
)

func newWorkerCommand() *cobra.Command {
	var (
		server   natsFlags
		commands []string
		worker   cluster.Worker
	)
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play the games that other commands send to a NATS server",
		Long: `Play the games of every run on a NATS server for which this worker has the very same
engines, and the self-play of this very build. It starts no other program. Ctrl-C hands
the games under way back.`,
		Example: `  experiments worker --nats nats://head:4222
  experiments worker --nats nats://head:4222 --engine agent --engine ./exec.hw2`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if worker.Slots < 1 || worker.Slots > runner.Cores() || worker.Idle < 0 {
				return fmt.Errorf("--workers must be from 1 to %d, since a timed game needs a core, and --idle cannot be negative", runner.Cores())
			}
			build, err := selfplay.ThisBuild()
			if err != nil {
				return err
			}
			worker.Protocols = map[string]cluster.Joiner{selfplay.Protocol: selfplay.Joiner(build, worker.Name, worker.Slots)}
			connection, err := server.connect(command)
			if err != nil {
				return err
			}
			logger := log.New(command.ErrOrStderr(), "", log.LstdFlags)
			worker.Log = func(text string) { logger.Print(printable.Text(text)) }
			ctx := (&arena.Watch{Tell: worker.Log}).Over(command.Context())
			if worker.Engines, err = arena.NewEngines(ctx, commands, arena.Limits{}); err != nil {
				return err
			}
			worker.Log(fmt.Sprintf("Waiting for games, to play %d at once.", worker.Slots))
			return worker.Work(ctx, connection)
		},
	}
	engines := []string{"agent", "baseline"}
	if catalog.Replaced() {
		engines = []string{catalog.SearchEngine}
	}
	host, _ := os.Hostname()
	flags := command.Flags()
	flags.SortFlags = false
	server.register(command, "the `URL` of the NATS server")
	flags.StringArrayVar(&commands, "engine", engines, "the `COMMAND` of an engine that it may start (may be repeated)")
	flags.IntVar(&worker.Slots, "workers", runner.Cores(), "play `N` games at once")
	flags.DurationVar(&worker.Idle, "idle", 0, "leave after this long without a game (default: never)")
	flags.StringVar(&worker.Name, "name", host, "the `NAME` that journals and messages give this worker")
	cobra.CheckErr(command.MarkFlagRequired("nats"))
	return command
}
