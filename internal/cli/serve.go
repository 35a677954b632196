package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/present/viewer"
)

func newServeCommand() *cobra.Command {
	var (
		options viewer.Options
		address string
	)
	command := &cobra.Command{
		Use:   "serve",
		Short: "Look at runs, replay, analyse and play in a browser",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if !command.Flags().Changed("seed") {
				options.Seed = rand.Uint64()
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return fmt.Errorf("%w; --listen chooses another address", err)
			}
			if host, _, _ := net.SplitHostPort(address); host != "" {
				options.Hosts = append(options.Hosts, host)
			}
			fmt.Fprintf(command.OutOrStdout(), "Open http://%v/ in a browser. Ctrl-C stops the server.\n", reachable(listener.Addr().(*net.TCPAddr)))
			server := http.Server{Handler: viewer.New(options), ReadTimeout: time.Minute}
			defer context.AfterFunc(command.Context(), func() { _ = server.Close() })()
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Runs, "runs", "runs", "the `FOLDER` of runs; nothing outside it is read")
	flags.StringVar(&address, "listen", "127.0.0.1:8932", "the `ADDRESS` to listen on; there is no password")
	flags.StringArrayVar(&options.Hosts, "host", nil, "a further `NAME` by which browsers may reach the server (may be repeated)")
	flags.Uint64Var(&options.Seed, "seed", 0, "the `N` from which deals and flips are drawn (default: random)")
	return command
}

// reachable names loopback in place of "every address", which no browser can open.
func reachable(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprint("localhost:", address.Port)
	}
	return address.String()
}
