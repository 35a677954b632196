package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"darkchess/internal/results/summary"
)

func TestAParameterWithNoEffectIsRefusedInASweepAndOnTheCommandLine(t *testing.T) {
	for _, c := range []struct{ file, set, want string }{
		{"vary.rave-horizon=[4,16]", "", "rave-horizon has no effect while playouts stop within it"},
		{"vary.rave-horizon=[0,16]", "", ""},
		{"vary.rave-horizon=[4,16]\npreset='classic'", "", ""},
		{"vary.pacing=[]", "", "pacing has no effect unless a game clock"},
		{"vary.pacing=[]\nclock='1s'", "", ""},
		{"vary.spread=[0,1]\npreset='classic'", "", "spread has no effect while evaluation is off"},
		{"vary.spread=[0,1]\nvary.preset=[]", "", ""},
		{"vary.expand-reduction=[0,1]\nvary.selection=['ucb1','ucb1-tuned']", "", "expand-reduction has no effect under UCB1"},
		{"vary.hope-weight=[0,1]\nset.weak-odds=0", "", "hope-weight has no effect while the opponent is never taken for the baseline"},
		{"vary.hope-weight=[0,1]", "", ""},
		{"vary.star1=[]\nset.search='negascout'", "", "star1 has no effect in a game that begins face up"},
		{"vary.c=[1,2]\npreset='classic'", "least-doubt=0.1", "least-doubt has no effect while evaluation is off"},
		{"vary.c=[1,2]", "hash=off", "hash has no effect on the search that would play"},
		{"vary.c=[1,2]\nset.cutoff-plies=8", "rave-horizon=8", ""},
		{"vary.c=[1,2]\npreset='classic'\nset.hope='off'", "", ""},
		{"vary.rave-k=[1,2]\ngame='connect4'", "", "rave-k has no effect while rave is off"},
		{"vary.c=[1,2]\ngame='connect4'\nset.prior='on'", "", ""},
		{"vary.depth-i=[]\nset.halving='on'", "", "depth-i has no effect at depth 1"},
		{"vary.trap-share=[0.1,0.2]", "", "trap-share is no parameter: it was removed"},
	} {
		flags, err := ParameterFlags(strings.Fields(c.set), nil)
		must(t, err)
		spec, err := ReadFile(writeFile(t, "test.toml", "kind='sweep'\n"+c.file), flags...)
		if err == nil {
			_, err = New(spec)
		}
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q with --set %s: got %v, want %q", c.file, c.set, err, c.want)
		}
	}
}

func TestAnAblationLeavesOutWhatWouldNotBeUsed(t *testing.T) {
	spec := NewSpec(summary.KindAblation)
	spec.Fixed["evaluation"] = "off"
	s, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, setting := range s.experiment.(*ablation).settings {
		labels = append(labels, setting.label)
	}
	if want := []string{"full", "no uct", "no rave", "no pruning", "no expansion", "no temperature", "no depth-i", "no solver"}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}
