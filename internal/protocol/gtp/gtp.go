// Package gtp serves lines in the style of the Go Text Protocol, as MGTP and the side
// games' protocol do. A command is "ID NAME ARG...", and its reply is "=ID", "=ID TEXT"
// or, for a failure, "?ID CAUSE".
package gtp

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"darkchess/internal/base/linefile"
)

// Command is one line of input. Its ID is all digits.
type Command struct {
	Line     int
	ID, Name string
	Args     []string
}

// ErrQuit is how a handler says that its command succeeded, and was the last.
var ErrQuit = errors.New("quit")

// Serve answers each command with what handle returns, until [ErrQuit] or the end of
// input. The only errors that it returns are those of in and out.
func Serve(in io.Reader, out io.Writer, handle func(Command) (string, error)) error {
	err := linefile.Each(in, func(line linefile.Line) error {
		var id, text string
		words := strings.Fields(line.Text)
		if len(words) > 0 && strings.Trim(words[0], "0123456789") == "" {
			id = words[0]
		}
		var err error
		if id != "" && len(words) >= 2 {
			text, err = handle(Command{line.Number, id, words[1], words[2:]})
		} else {
			err = fmt.Errorf("line %d: %w", line.Number, cmp.Or(line.Err, errMalformed))
		}
		reply := strings.TrimSpace("=" + id + " " + text)
		if err != nil && !errors.Is(err, ErrQuit) {
			reply, err = "?"+id+" "+err.Error(), nil
		}
		_, failure := fmt.Fprintln(out, reply)
		return cmp.Or(failure, err)
	})
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

var errMalformed = errors.New("want ID NAME ARG..., such as: 1 name")
