package scripted

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"
)

// serveGomocup fills the column of --move from the top. It suggests each move, and plays what it is told to.
// It is not ready for a command at once after a move.
func (e *engine) serveGomocup() {
	var ready time.Time
	say := func(line string) {
		fmt.Print(line, map[string]string{"": "\n", "cr": "\r", "crlf": "\r\n"}[e.flags["line-end"]])
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "END"; {
		if time.Now().Before(ready) {
			say("ERROR still thinking")
		}
		switch name, args, _ := strings.Cut(input.Text(), " "); name {
		case "ABOUT":
			say(`name="scripted", version="1"`)
		case "START":
			say("OK")
		case "BEGIN", "TURN", "DONE":
			say(fmt.Sprintf("SUGGEST %s,%d", e.flags["move"], e.plies))
		case "PLAY":
			e.plies, ready = e.plies+1, time.Now().Add(4*time.Millisecond)
			say(args)
		}
	}
}
