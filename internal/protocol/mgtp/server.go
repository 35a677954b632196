package mgtp

import (
	"fmt"
	"io"
	"strconv"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/gtp"
)

// Server answers commands on behalf of a [protocol.Player].
type Server struct {
	Name, Version string
	Rules         cdc.Rules
	Clock         protocol.ClockKind
	Player        protocol.Player
}

// Serve answers the commands on in until quit or the end of input. A bad
// command gets a "?" reply and changes nothing, so the only errors returned are
// those of in and out.
func (s Server) Serve(in io.Reader, out io.Writer) error {
	c := conversation{Server: s, board: newBoard(cdc.Initial(), s.Rules), clock: times{kind: s.Clock}}
	defer c.pondering.Stop()
	return gtp.Serve(in, out, func(line gtp.Command) (string, error) {
		id, _ := strconv.Atoi(line.ID) // an overflow gives the largest number, which is unknown
		switch command := Command(id); {
		case !command.known():
			return "", fmt.Errorf("unknown command: ids run from %d to %d", ProtocolVersion, InitBoard)
		case !command.takes(len(line.Args)):
			return "", fmt.Errorf("wrong number of arguments for %v", command)
		default:
			return c.do(command, line.Args)
		}
	})
}
