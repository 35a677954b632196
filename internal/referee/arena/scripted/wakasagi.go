package scripted

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/wakasagi"
)

func (e *engine) serveWakasagi() {
	heard, feed := io.Pipe()
	go func() {
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			line := input.Text()
			e.trace(line)
			if e.flags["fault"] == "answer-all" {
				time.Sleep(e.delay())
				line = strings.TrimSuffix(line, " -9999 -9999")
			}
			if move := e.flags["move"]; move != "" {
				fmt.Println(move)
			} else {
				fmt.Fprintln(feed, line)
			}
		}
		_ = feed.Close()
	}()
	must(0, wakasagi.Agent{Rules: cdc.NTU2025, Clock: protocol.GameClock, Player: e}.Serve(heard, os.Stdout))
}
