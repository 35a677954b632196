package compat

import (
	"flag"
	"path/filepath"
	"testing"

	"darkchess/internal/ai/player"
	"darkchess/internal/protocol/engine"
)

func TestASettingsFileSetsItsFlags(t *testing.T) {
	flags, options := flag.NewFlagSet("", flag.ContinueOnError), engine.DefaultOptions()
	options.Declare(flags)
	parsed := player.DeclareFlags(flags, player.DefaultPreset)
	if err := engine.ReadSettings(flags, second+"agent.toml"); err != nil {
		t.Fatal(err)
	}
	if options.Rules.QuietLimit() != 180 || options.Rules.Repetitions() != 4 || options.Budget.Playouts != 20_000 {
		t.Errorf("got %+v", options)
	}
	s := must(parsed())
	if k := s.Knowledge; s.Algorithm != player.NegaScout || k.WholeGameDrawPoints != 0.4 || k.Tables || k.Weights != filepath.Join(second, "weights.bin") {
		t.Errorf("got %+v", s)
	}
}
