package mgtp_test

import (
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol/engine"
)

func TestTheAgentPlaysOnInAResumedWholeGame(t *testing.T) {
	for effort, commands := range map[string][]string{
		" depth ":      replayed(cdc.Initial(), 1, 2),
		" iterations ": append(flipsOf(deal.Random(1)), replayed(deal.Random(1), 1, 2)...),
	} {
		settings, err := player.Preset(player.DefaultPreset)
		if err != nil {
			t.Fatal(err)
		}
		var log strings.Builder
		options := engine.DefaultOptions()
		options.Budget.Playouts, options.Log = 200, &log
		agent, err := player.New(settings, options)
		if err != nil {
			t.Fatal(err)
		}
		if serveWith(t, agent, strings.Join(commands, "\n")); !strings.Contains(log.String(), effort) {
			t.Errorf("want %q in the log: %s", effort, &log)
		}
	}
}
