package main

// preset is what the agent plays when it is started with no arguments.
// The presets are in internal/ai/player/settings.go.
const preset = "default"
