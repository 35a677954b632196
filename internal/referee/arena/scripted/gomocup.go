package scripted

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// serveGomocup fills the column of --move from the top. It suggests each move, and plays what it is told to.
func (e *engine) serveGomocup() {
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "END"; {
		switch name, args, _ := strings.Cut(input.Text(), " "); name {
		case "ABOUT":
			fmt.Println(`name="scripted", version="1"`)
		case "START":
			fmt.Println("OK")
		case "BEGIN", "TURN", "DONE":
			fmt.Printf("SUGGEST %s,%d\n", e.flags["move"], e.plies)
		case "PLAY":
			e.plies++
			fmt.Println(args)
		}
	}
}
