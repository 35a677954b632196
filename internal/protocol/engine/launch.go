package engine

import (
	"cmp"
	"errors"
	"io"
	"net"
	"path/filepath"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/mgtp"
	"darkchess/internal/protocol/platform"
	"darkchess/internal/protocol/wakasagi"
)

// launch is how an engine meets its referee. The 2016 platform passes no flags:
// it starts a program named "search", with an address and a port in socket mode
// and with nothing in file mode. Otherwise the engine speaks MGTP, or Wakasagi if it is told to.
type launch struct {
	host, port string
	fileMode   bool
	wakasagi   bool
	clock      protocol.ClockKind
}

// parseLaunch returns the arguments that are left for the flags.
func parseLaunch(commandLine []string) (how launch, args []string) {
	// On some Windows systems the platform leaves the program's name out.
	if n := len(commandLine); n >= 2 && (net.ParseIP(commandLine[n-2]) != nil || commandLine[n-2] == "localhost") {
		return launch{host: commandLine[n-2], port: commandLine[n-1]}, commandLine[min(1, n-2) : n-2]
	}
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(commandLine[0])), ".exe")
	return launch{fileMode: name == "search"}, commandLine[1:]
}

func (l *launch) setClock(text string) error {
	if l.clock = protocol.ClockKind(text); l.clock != protocol.PlyClock && l.clock != protocol.GameClock {
		return errors.New("want ply or game")
	}
	return nil
}

func (l *launch) setProtocol(name string) error {
	if l.wakasagi = name == "wakasagi"; !l.wakasagi && name != "mgtp" {
		return errors.New("want mgtp or wakasagi")
	}
	return nil
}

// adapt gives options the defaults of the course whose protocol the engine speaks.
func (l *launch) adapt(options *Options) {
	options.Platform2016 = l.fileMode || l.host != ""
	switch {
	case options.RulesKnown:
	case options.Platform2016:
		options.Rules = cdc.Final2016
	case l.wakasagi:
		options.Rules, options.RulesKnown = cdc.NTU2025, true
	}
}

// play serves MGTP, or plays for the server's player in another protocol.
func (l *launch) play(server mgtp.Server, in io.Reader, out io.Writer) error {
	agent := platform.Agent{Rules: server.Rules, Clock: cmp.Or(l.clock, protocol.GameClock), Player: server.Player}
	switch {
	case l.host != "":
		return agent.Connect(l.host, l.port)
	case l.fileMode:
		return agent.PlayFile(".")
	case l.wakasagi:
		return wakasagi.Agent(agent).Serve(in, out)
	}
	return server.Serve(in, out)
}
