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
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "END"; {
		if time.Now().Before(ready) {
			fmt.Println("ERROR still thinking")
		}
		switch name, args, _ := strings.Cut(input.Text(), " "); name {
		case "ABOUT":
			fmt.Println(`name="scripted", version="1"`)
		case "START":
			fmt.Println("OK")
		case "BEGIN", "TURN", "DONE":
			fmt.Printf("SUGGEST %s,%d\n", e.flags["move"], e.plies)
		case "PLAY":
			e.plies, ready = e.plies+1, time.Now().Add(4*time.Millisecond)
			fmt.Println(args)
		}
	}
}
