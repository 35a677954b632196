package mgtp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// maxLine bounds a command's length in bytes. The longest real one has about 110.
const maxLine = 4096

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
	lines := bufio.NewReaderSize(in, maxLine)
	for !c.over {
		line, overlong, readErr := readLine(lines)
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return fmt.Errorf("read a command: %w", readErr)
		}
		if fields := strings.Fields(line); len(fields) > 0 || overlong {
			if _, err := fmt.Fprintln(out, c.reply(fields, overlong)); err != nil {
				return fmt.Errorf("write a reply: %w", err)
			}
		}
		if readErr != nil {
			break
		}
	}
	return nil
}

// readLine returns the next line, or just the start of an overlong one.
func readLine(lines *bufio.Reader) (line string, overlong bool, err error) {
	start, err := lines.ReadSlice('\n')
	line = strings.TrimPrefix(string(start), "\ufeff") // PowerShell puts a byte-order mark into a pipe
	for errors.Is(err, bufio.ErrBufferFull) {
		overlong = true
		_, err = lines.ReadSlice('\n')
	}
	return line, overlong, err
}

// reply carries out one line and returns its answer.
func (c *conversation) reply(fields []string, overlong bool) string {
	id, command := parseID(fields)
	var text string
	var err error
	switch {
	case overlong:
		err = fmt.Errorf("the line is longer than %d bytes", maxLine)
	case id == "" || len(fields) < 2:
		err = errors.New("want ID NAME ARG..., such as: 12 genmove red")
	case !command.known():
		err = fmt.Errorf("unknown command: ids run from %d to %d", ProtocolVersion, InitBoard)
	case !command.takes(len(fields) - 2):
		err = fmt.Errorf("wrong number of arguments for %v", command)
	default:
		text, err = c.do(command, fields[2:])
	}
	if err != nil {
		return "?" + id + " " + err.Error()
	}
	return strings.TrimSpace("=" + id + " " + text)
}

// parseID returns a line's id as the reply repeats it, or "" if it has none.
func parseID(fields []string) (string, Command) {
	if len(fields) > 0 {
		if id, err := strconv.ParseUint(fields[0], 10, 31); err == nil {
			return strconv.FormatUint(id, 10), Command(id)
		}
	}
	return "", 0
}
