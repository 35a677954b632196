package submission

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
)

const (
	// classic learns nothing, and tournament plays by the long-trained weights.
	classic, tournament = "classic", "tournament"

	presetFile = "agent/preset.go"
	// learnedFolder holds what the weights program makes.
	learnedFolder = "internal/ai/learned/files"
	// longTrained took hours to learn. The agent embeds whatever begins with this name, such as the note beside it.
	longTrained = "internal/ai/eval/weights.bin"
)

var learnedFiles = []string{learnedFolder + "/weights.bin", learnedFolder + "/hope.bin"}

// setPreset makes the module's agent play a preset when it is started with no arguments.
func (m *module) setPreset(preset string) error {
	line := func(name string) []byte { return fmt.Appendf(nil, "const preset = %q", name) }
	m.files[presetFile] = bytes.Replace(m.files[presetFile], line("default"), line(preset), 1)
	if !bytes.Contains(m.files[presetFile], line(preset)) {
		return fmt.Errorf("%s should have the line `%s`: restore it, and choose the zip's preset with PRESET", presetFile, line("default"))
	}
	return nil
}

// chooseLearned leaves in the module only the learned files that an edition may hold, and checks that it has those it needs.
func (m *module) chooseLearned(e edition) error {
	// The two notes keep the embed patterns matched.
	kept := map[string]bool{learnedFolder + "/README.md": true, longTrained + ".txt": true}
	if e.Preset != classic {
		kept[longTrained] = e.faceDown
		for _, name := range learnedFiles {
			if kept[name] = true; m.files[name] == nil {
				return fmt.Errorf("the agent cannot play without %s: run `make weights`, or hand in PRESET=classic, which learns nothing", name)
			}
		}
	}
	if e.Preset == tournament && m.files[longTrained] == nil {
		return fmt.Errorf("the preset tournament cannot play without %s", longTrained)
	}
	maps.DeleteFunc(m.files, func(name string, _ []byte) bool {
		return (strings.HasPrefix(name, learnedFolder+"/") || strings.HasPrefix(name, longTrained)) && !kept[name]
	})
	return nil
}
