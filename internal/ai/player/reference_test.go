package player

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/base/param"
)

var update = flag.Bool("update", false, "rewrite the parameter reference")

const referencePath = "../../../docs/parameters.md"

const referenceHead = `# Parameters

<!-- Generated from internal/ai/player/params.go by "go generate ./internal/ai/player". -->

Each is a flag of [the agent](agent.md), and a name that [studies](studies.md) can set or vary. The agent's --help also gives their ranges.

The last three columns are the values under [the presets](agent.md). A value in brackets has no effect there, until another parameter is changed:
` + "`--prior-weight`" + `, say, needs the evaluation, which classic does not use. A study refuses such a parameter, and says what it needs.
Switches in bold are techniques. [An ablation](studies.md) turns them off one at a time, if they are on and have an effect in its games.

Four terms recur:

- [The evaluation](evaluation.md) is a network that judges a position, and *the policy* is one that rates its moves.
- [The baseline](agent.md#the-baseline) is the homework's opponent.
- A node lets its children into the search one at a time. Until then a child is *waiting*.
- *The unit of c* is a factor on c, and on some other parameters. With ` + "`--c-relative off`" + ` it is 1. Otherwise it is how unsure the evaluation is of a node's
  result or, with no evaluation, the standard deviation of the node's playouts.
`

// askedByTheCourse come first, in this order.
var askedByTheCourse = strings.Fields("c selection prng rave-k rave-horizon prune-r prune-min expand-visits expand-growth temp-start temp-cooling depth")

func reference() string {
	names := func(list param.List) (names []string) {
		for _, p := range list {
			if !slices.Contains(askedByTheCourse, p.Name) {
				names = append(names, p.Name)
			}
		}
		return names
	}
	page, s := referenceHead, new(Settings)
	for _, section := range []struct {
		title, purpose string
		names          []string
	}{
		{"What the course asks about", "These tune the generator and [the six techniques](agent.md#the-search) of the homework. The techniques' switches are in the next table.", askedByTheCourse},
		{"The rest of MCTS", "These turn the techniques on and off, and tune [what the default adds](agent.md#what-the-default-adds) to them.", names(s.treeParams(Games{}))},
		{"Both searches", "The agent has two searches: MCTS, and for games with face-down pieces an alpha-beta search, NegaScout.", names(s.sharedParams(Games{}))},
		{"NegaScout", "A *flip* turns a piece face up, and a *step* is a move that captures nothing.", names(s.negaScoutParams(Games{}))},
	} {
		page += fmt.Sprintf("\n## %s\n\n%s\n\n| flag | meaning | %s |\n|%s\n", section.title, section.purpose, strings.Join(Presets(), " | "), strings.Repeat("---|", 2+len(Presets())))
		for _, name := range section.names {
			page += "| " + strings.Join(referenceRow(name), " | ") + " |\n"
		}
	}
	return page
}

func referenceRow(name string) []string {
	row := []string{"`--" + name + "`", ""}
	for _, preset := range Presets() {
		settings, _ := Preset(preset)
		p, _ := settings.Params().Lookup(name)
		if row = append(row, p.String()); p.WhyIdle() != "" {
			row[len(row)-1] = "(" + p.String() + ")"
		}
		if row[1] = strings.TrimPrefix(p.Help, "NegaScout: "); p.Kind == param.Choice {
			row[1] += ": " + p.Range()
		}
		if p.Technique {
			row[0] = "**`--" + name + "`**"
		}
	}
	return row
}

func TestTheParameterReferenceIsCurrent(t *testing.T) {
	want := reference()
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	// Git may check text out with CRLF.
	if diff := cmp.Diff(strings.ReplaceAll(string(page), "\r\n", "\n"), want); diff != "" {
		t.Errorf("docs/parameters.md is stale: run `go generate ./internal/ai/player`\n%s", diff)
	}
	if missing := slices.DeleteFunc(new(Settings).Params(), func(p param.Param) bool { return strings.Contains(want, "`--"+p.Name+"`") }); len(missing) > 0 {
		t.Errorf("no section has --%s", missing[0].Name)
	}
}
