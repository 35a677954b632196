package compat

import (
	"strings"
	"testing"

	"darkchess/internal/experiment/outcome"
	"darkchess/internal/referee/journal"
)

// The lines are those that the first version printed when it played the runs.
func TestJournalsGiveTheirTables(t *testing.T) {
	for name, lines := range map[string][]string{
		"sweep": {"c=1 rave=off 2 2-0-0 20.90", "Highest score: c=0.1 rave=on. Default: c=0.3", "default 2 2-0-0 21.46"},
		"tune":  {"on 1 supplied board; 12 games in all", "c 0.1 1.5 0.3 0.3", "tuned 2 2-0-0 21.47"},
		"swiss": {"2 agent --preset classic 4-0 (bye)", "1 agent 12 4-0-0 0 12 2 baseline 8 2-0-2 0 16"},
	} {
		reader := must(journal.NewReader(first + name + ".jsonl"))
		var printed strings.Builder
		err := must(outcome.Read(reader)).Print(&printed)
		reader.Close()
		for _, line := range lines {
			if err != nil || !strings.Contains(strings.Join(strings.Fields(printed.String()), " "), line) {
				t.Errorf("%s: %v; no %q in\n%s", name, err, line, &printed)
			}
		}
	}
}
