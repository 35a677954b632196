package engine

import "slices"

// removedParams may stand in settings and study files of format 1. The agent has none of them.
var removedParams = []string{"ucb1-tuned", "minimax", "minimax-weight", "minimax-leaf", "tactics-nodes", "tactics-margin", "traps", "trap-share", "trap-moves"}

// UpgradeParam returns what a parameter of a stored file is today. The name is empty if nothing has taken its place.
func UpgradeParam(name, value string) (newName, newValue string) {
	switch {
	case name == "ucb1-tuned" && (value == "on" || value == "true"):
		return "selection", "ucb1-tuned"
	case slices.Contains(removedParams, name):
		return "", ""
	}
	return name, value
}

// ExplainRemoved returns a clause that says what became of a parameter, or "" if the name was never one.
func ExplainRemoved(name string) string {
	switch {
	case name == "ucb1-tuned":
		return "it is now a value of selection"
	case slices.Contains(removedParams, name):
		return "it was removed in 0.3.0, so leave it out"
	}
	return ""
}
