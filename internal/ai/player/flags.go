package player

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"darkchess/internal/ai/endgame"
	"darkchess/internal/protocol/engine"
)

// DeclareFlags adds --preset and a flag for each parameter. The function it
// returns gives the preset with those flags applied, in whatever order they came.
func DeclareFlags(flags *flag.FlagSet, usualPreset string) func() (Settings, error) {
	preset := flags.String("preset", usualPreset, "`name` of the settings to start from: "+strings.Join(Presets(), ", "))
	weights := flags.String("weights", "", "a `file` from \"experiments fit\", in place of the bundled networks")
	hopeModel := flags.String("hope-model", "", "a `file` from \"experiments fit-hope\", in place of the bundled model of the baseline")
	folder := flags.String("tables-folder", "", "the `folder` of pre-built endgame tables (default: \"tables\" beside this program, if it is there)")
	shown, _ := Preset(usualPreset) // an unknown one is refused below
	given := map[string]string{}
	for _, p := range shown.Params() {
		engine.DeclareParam(flags, p, func(text string) error {
			given[p.Name] = text
			return nil
		})
	}
	return func() (Settings, error) {
		settings, err := Preset(*preset)
		settings.Knowledge.Weights, settings.Knowledge.HopeModel = *weights, *hopeModel
		_, settings.Knowledge.OddsGiven = given["weak-odds"]
		if _, settings.Knowledge.DrawGiven = given["draw"]; err == nil {
			settings.Knowledge.TablesFolder, err = tablesFolder(*folder)
		}
		for _, p := range settings.Params() {
			if text, isGiven := given[p.Name]; isGiven && err == nil {
				err = p.Set(text)
			}
		}
		return settings, err
	}
}

// tablesFolder checks a folder that the user named, or looks for the usual one.
func tablesFolder(named string) (string, error) {
	if named != "" {
		if _, err := os.ReadDir(named); err != nil {
			return "", fmt.Errorf("--tables-folder: %w", err)
		}
		return named, nil
	}
	for _, program := range engine.Places() {
		if _, err := os.Stat(endgame.FolderBeside(program)); err == nil {
			return endgame.FolderBeside(program), nil
		}
	}
	return "", nil
}
