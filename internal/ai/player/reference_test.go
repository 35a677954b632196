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

Each is a flag of [the agent](agent.md), and a name that [studies](studies.md) can set or vary. The last two columns are its values
under the presets. An ablation turns off each one in bold. The agent's --help also gives their ranges.
`

func reference() string {
	sections := []struct {
		title  string
		params func(*Settings) param.List
	}{
		{"Both searches", (*Settings).sharedParams},
		{"MCTS", (*Settings).treeParams},
		{"NegaScout", (*Settings).negaScoutParams},
	}
	page := referenceHead
	for _, section := range sections {
		page += fmt.Sprintf("\n## %s\n\n| flag | meaning | %s |\n|%s\n",
			section.title, strings.Join(Presets(), " | "), strings.Repeat("---|", 2+len(Presets())))
		for i, p := range section.params(new(Settings)) {
			name := "`--" + p.Name + "`"
			if p.Technique {
				name = "**" + name + "**"
			}
			row := []string{name, strings.TrimPrefix(p.Help, section.title+": ")}
			for _, preset := range Presets() {
				settings, _ := Preset(preset)
				row = append(row, section.params(&settings)[i].String())
			}
			page += "| " + strings.Join(row, " | ") + " |\n"
		}
	}
	return page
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

func TestEachParameterIsPartOfARealSwitch(t *testing.T) {
	all := new(Settings).Params()
	for _, p := range all {
		if whole, err := all.Lookup(p.PartOf); p.PartOf != "" && (err != nil || whole.Kind != param.Switch) {
			t.Errorf("--%s is part of %q, which is no switch", p.Name, p.PartOf)
		}
	}
}
