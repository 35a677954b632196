package compat

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"darkchess/internal/ai/player"
	"darkchess/internal/experiment/outcome"
	"darkchess/internal/experiment/study"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
	"darkchess/mcts"
)

func TestRunsThatNameRemovedParametersGiveTheirTables(t *testing.T) {
	for name, lines := range map[string][]string{
		"removed-ablation": {"no minimax 2 ", "no hope 2 ", "no traps 2 ", "no evaluation 2 "},
		"removed-sweep":    {"trap-share=0.1 2 ", "trap-share=0.5 2 ", "Default: trap-share=0.7"},
	} {
		reader := must(journal.NewReader(second + name + ".jsonl"))
		tables := must(outcome.Read(reader))
		reader.Close()
		var printed strings.Builder
		err := tables.Print(&printed)
		for _, line := range lines {
			if err != nil || tables.Unfinished || !strings.Contains(strings.Join(strings.Fields(printed.String()), " "), line) {
				t.Errorf("%s: %v; no %q in\n%s", name, err, line, &printed)
			}
		}
	}
	if s := must(summary.Read(second + "removed-sweep.json")); s.Sweep.Axes[0].Param != "trap-share" || s.Setup.Fixed["minimax"] != "on" {
		t.Errorf("got %+v", s)
	}
}

func TestAStudyFileThatNamesRemovedParametersIsUpgraded(t *testing.T) {
	spec := must(study.New(must(study.ReadFile(second + "removed.toml")))).Spec()
	if len(spec.Fixed) > 0 || spec.Vary[0].Param != "selection" || !slices.Equal(spec.Vary[0].Values, []string{"ucb1-tuned", "ucb1"}) {
		t.Errorf("got %+v", spec)
	}
}

func TestASettingsFileThatNamesRemovedParametersIsUpgraded(t *testing.T) {
	var log strings.Builder
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(&log)
	parsed := player.DeclareFlags(flags, player.DefaultPreset)
	if err := engine.ReadSettings(flags, second+"removed-agent.toml"); err != nil {
		t.Fatal(err)
	}
	if rule := must(parsed()).Search.UCT.Selection; rule != (mcts.UCB1Tuned{}) || !strings.Contains(log.String(), "removed-agent.toml:3: traps is passed over") {
		t.Errorf("the rule is %T, and the log %q", rule, &log)
	}
}
