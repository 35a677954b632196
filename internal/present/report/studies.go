package report

import (
	"fmt"
	"slices"

	"darkchess/internal/ai/player"
)

// MatchName is the summary that the report takes for the homework's match.
const MatchName = "bench"

const classic = "classic"

type study struct{ name, topic string }

// studies are those that the text discusses, the most important first.
var studies = []study{
	{"c", "the constant c"},
	{"generators", "the generators"},
	{"rave", "RAVE"},
	{"pruning", "progressive pruning"},
	{"expansion", "node expansion"},
	{"temperature", "temperature"},
	{"depth-i", "depth-i search"},
	{"ablation", "turning each part off"},
	{"hope", "playing for the baseline's mistakes"},
}

// Required is how many of the first studies by [Rank] the report cannot do without.
const Required = 2

// Rank is a study's place by importance, from 0. One that the text does not know comes last.
func Rank(name string) int {
	if i := slices.IndexFunc(studies, func(s study) bool { return s.name == name }); i >= 0 {
		return i
	}
	return len(studies)
}

// Topic says in words what a study is about.
func Topic(name string) string {
	if i := Rank(name); i < len(studies) {
		return studies[i].topic
	}
	return name
}

// StudyFolder is where the project keeps a preset's study files.
func StudyFolder(preset string) string {
	if preset == player.DefaultPreset {
		return "studies"
	}
	return "studies/" + preset
}

// CheckPreset refuses an agent that the text does not describe.
func CheckPreset(preset string) error {
	if preset != player.DefaultPreset && preset != classic {
		return fmt.Errorf("--preset cannot be %q: the homework's agent is %s or %s", preset, player.DefaultPreset, classic)
	}
	return nil
}
