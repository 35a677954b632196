package compat

import (
	"strings"
	"testing"

	"darkchess/internal/results/summary"
)

func TestASummaryKeepsItsOrigin(t *testing.T) {
	s := must(summary.Read("testdata/0.2.0/match.json"))
	if !strings.HasPrefix(s.Command, "experiments match --playouts 50") || len(s.Setup.AgentBuild) != 8 || len(s.Setup.OpponentBuild) != 8 || s.Match.Total.Games != 2 {
		t.Errorf("got %q, %+v", s.Command, s.Setup)
	}
}
