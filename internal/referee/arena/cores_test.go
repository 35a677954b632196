package arena

import "testing"

func TestAGameNeedsTheCoresOfWhoeverThinksAtOnce(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		flags []string
		want  int
	}{
		{"agent", "baseline", nil, 1},
		{"agent --threads 3", "agent --threads=2", nil, 3},
		{"agent --threads 3", "agent", []string{"--threads", "2"}, 2},
		{"agent --ponder on", "agent --ponder off", nil, 2},
		{"agent --ponder on --threads 2", "agent --threads 3", nil, 5},
		{"./foreign --threads {n}", "./foreign --threads many", []string{"--n", "4"}, 4},
	} {
		engines := Engines{{Name: "a", Command: c.a}, {Name: "b", Command: c.b}}
		if got := engines.Cores(Job{Players: [2]Player{{Engine: "a", Flags: c.flags}, {Engine: "b"}}}); got != c.want {
			t.Errorf("%+v: %d cores", c, got)
		}
	}
}
