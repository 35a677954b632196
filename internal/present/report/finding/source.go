package finding

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/results/summary"
)

// Source is the summary that a finding rests on.
type Source struct {
	summary.Summary
	// Mark, such as "[bundled]", says that the result is not what a reader would take it for. It is empty for most.
	Mark string
}

// marked joins sentences, and ends them with the mark.
func (s Source) marked(text ...string) string { return sentences(append(text, s.Mark)...) }

// Design is the conditions that some studies share.
type Design struct{ Names, Conditions string }

// Designs says once what is the same in several studies, which is as a rule all but their sizes.
func Designs(studies []Source) (designs []Design) {
	names := map[string][]string{}
	for _, s := range studies {
		text := conditions(s.Setup)
		if names[text] == nil {
			designs = append(designs, Design{Conditions: text})
		}
		names[text] = append(names[text], strings.TrimPrefix(s.Name, s.Setup.Subject()+"-"))
	}
	for i, design := range designs {
		designs[i].Names = printable.List(names[design.Conditions])
	}
	return designs
}

func conditions(s summary.Setup) string {
	var fixed []string
	for _, name := range slices.Sorted(maps.Keys(s.Fixed)) {
		fixed = append(fixed, name+"="+s.Fixed[name])
	}
	player := s.Subject()
	if fixed != nil {
		player += " with " + printable.List(fixed)
	}
	boards := strings.TrimSuffix(strings.TrimLeft(s.Boards, "0123456789 "), "s") + "s"
	return fmt.Sprintf("%s at %s against %s at %s, on %s%s", player, brief(s.Budget), opponent(s), brief(s.OpponentBudget), boards, refereeing(s))
}

func brief(budget summary.TimeControl) string { return strings.TrimSuffix(budget.String(), " a ply") }

// opponent tells two builds of one program apart.
func opponent(s summary.Setup) string {
	program := func(command string) string { name, _, _ := strings.Cut(command, " "); return name }
	if program(s.Agent) == program(s.Opponent) && s.AgentBuild != s.OpponentBuild {
		return s.Opponent + " (build " + s.OpponentBuild + ")"
	}
	return s.Opponent
}

// refereeing names what differs from the homework's.
func refereeing(s summary.Setup) (text string) {
	if s.Rules != "hw2" {
		text += ", rules " + s.Rules
	}
	if s.Adjudicate > 0 {
		text += fmt.Sprint(", adjudicated at ", s.Adjudicate)
	}
	return text
}
