package player

import (
	"flag"
	"strings"

	"darkchess/internal/engine"
)

// DeclareFlags adds --preset and a flag for each parameter. The function it
// returns gives the preset with those flags applied, in whatever order they came.
func DeclareFlags(flags *flag.FlagSet) func() (Settings, error) {
	preset := flags.String("preset", DefaultPreset, "`name` of the settings to start from: "+strings.Join(Presets(), " or "))
	shown, _ := Preset(DefaultPreset) // always known
	given := map[string]string{}
	for _, p := range shown.Params() {
		engine.DeclareParam(flags, p, func(text string) error {
			given[p.Name] = text
			return nil
		})
	}
	return func() (Settings, error) {
		settings, err := Preset(*preset)
		for _, p := range settings.Params() {
			if text, isGiven := given[p.Name]; isGiven && err == nil {
				err = p.Set(text)
			}
		}
		return settings, err
	}
}
