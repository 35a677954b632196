package viewer

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
)

// choices are values by the name of a parameter, or of the preset that they change.
type choices map[string]string

const presetChoice = "preset"

// withheld parameters mean nothing in one search of one position, would keep it from repeating, or would lift the server's limits.
var withheld = strings.Fields("search reuse ponder pacing server-rules hope hope-weight hope-skill reply-playouts weak-odds threads memory leaves")

func offered(settings *player.Settings, games player.Games) param.List {
	return slices.DeleteFunc(settings.ParamsIn(games), func(p param.Param) bool {
		return slices.Contains(withheld, p.Name) || strings.HasPrefix(p.Help, "NegaScout:")
	})
}

func (c choices) preset() string { return cmp.Or(c[presetChoice], player.DefaultPreset) }

func (c choices) settings() (player.Settings, error) {
	settings, err := player.Preset(c.preset())
	settings.Algorithm, settings.Knowledge.Hope = player.MCTS, false // an analysis has no opponent
	params := offered(&settings, player.Games{})
	for _, name := range slices.Sorted(maps.Keys(c)) {
		switch {
		case err != nil || name == presetChoice:
		case slices.Contains(withheld, name):
			err = fmt.Errorf("the page cannot set %s: “experiments analyze” can", name)
		default:
			err = params.Set(name, c[name])
		}
	}
	return settings, err
}

type parameterView struct {
	Name string `json:"name"`
	Help string `json:"help"`
	// Usual is the preset's Value.
	Value string `json:"value"`
	Usual string `json:"usual"`
	// Choices is empty for a number.
	Choices []string `json:"choices,omitempty"`
	Switch  bool     `json:"switch"`
	// Basic marks what the page shows at once: the selection rule, c, and the course's techniques.
	Basic bool `json:"basic"`
	// Idle says when the parameter has no effect, if it has none now.
	Idle string `json:"idle,omitempty"`
}

// listParameters describes what the explorer can set, under a request's choices and in its game.
func listParameters(r *http.Request) ([]parameterView, error) {
	request, game, err := readGame(r)
	if err != nil {
		return nil, err
	}
	settings, err := request.Settings.settings()
	if err != nil {
		return nil, err
	}
	usual, _ := player.Preset(request.Settings.preset()) // it has just been found
	course, _ := player.Preset("classic")
	games := player.Games{FaceUp: !game.PlayedFaceDown(), FaceDown: game.PlayedFaceDown()}
	usuals, courses := offered(&usual, games), offered(&course, games)
	views := []parameterView{{
		Name: presetChoice, Help: "the settings to start from", Value: request.Settings.preset(), Usual: player.DefaultPreset, Choices: player.Presets(), Basic: true,
	}}
	for i, p := range offered(&settings, games) {
		views = append(views, parameterView{
			Name: p.Name, Help: p.Help, Value: p.String(), Usual: usuals[i].String(), Choices: p.Choices, Switch: p.Kind == param.Switch, Idle: p.WhyIdle(),
			Basic: p.Name == "selection" || p.Name == "c" || p.Technique && courses[i].String() == "on",
		})
	}
	return views, nil
}
