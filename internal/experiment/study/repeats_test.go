package study

import (
	"strings"
	"testing"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
)

// givenBoards returns the line of a study file that names so many boards.
func givenBoards(t *testing.T, n int) string {
	var paths []string
	for i := range n {
		board := paired.BoardSet{Variant: arena.VariantOf("hw2"), Seed: 9}.Deal(i)
		paths = append(paths, "'"+writeFile(t, board.Name+".txt", board.Text())+"'")
	}
	return "boards=[" + strings.Join(paths, ",") + "]\n"
}

func wantNoText(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Errorf("%q in:\n%s", text, got)
		}
	}
}

// winsWith has the agent win every game with one value, and lose every other.
func winsWith(name, value string) func(map[string]string) float64 {
	return func(flags map[string]string) float64 {
		if flags[name] == value {
			return 1
		}
		return 0
	}
}

func TestRepeatedGamesProveNothingInAnyStudy(t *testing.T) {
	risesWithC := func(flags map[string]string) float64 { return min(1, float64(len(flags["c"]))) }
	for _, test := range []struct {
		study  string
		chance func(map[string]string) float64
		want   []string
	}{
		{"kind='sweep'\ngames=60\nconfirm=0\nvary.c=[1,2]", winsWith("c", "2"), []string{"Clearly worse than the highest: none.", "3 starts, with 12 distinct games of 120"}},
		{"kind='sweep'\ngames=60\nconfirm=60\nvary.c=[1,2]", winsWith("c", "2"), []string{"Not confirmed"}},
		{"kind='tune'\ngames=16\nconfirm=60\nvary.c=[1,2]", risesWithC, []string{"Not confirmed", "12 distinct games of 120"}},
		{"kind='ablation'\npreset='classic'\ngames=60", winsWith("rave", "off"), []string{"Harms: none."}},
		{generatorStudy, winsWith("prng", "libc"), []string{"No two generators clearly differ"}},
		{"kind='sprt'\nelo1=80\ngames=2000", winsWith("c", ""), []string{"Undecided", "no new games came", "6 distinct games of 46"}},
	} {
		m := newModel(t, test.chance)
		m.repeats = true
		_, printed := m.run(t, givenBoards(t, 3)+test.study)
		wantText(t, printed, append(test.want, "only more boards or deals can tell more")...)
		wantNoText(t, printed, "<0.001", "accepted", "--games", "--confirm", "boards alone")
	}
}

func TestTenBoardsAndRandomEnginesGetAnAnswerForThoseBoards(t *testing.T) {
	ahead := func(lead float64) *model {
		return newModel(t, func(flags map[string]string) float64 { return 0.5 + lead*winsWith("c", "2")(flags) })
	}
	_, printed := ahead(0.2).run(t, givenBoards(t, 10)+"kind='sweep'\ngames=400\nconfirm=400\nvary.c=[1,2]")
	_, own, _ := strings.Cut(printed, "On these boards alone")
	wantText(t, printed, "10 starts, with 800 distinct games of 800", "Confirmed for these boards only")
	wantText(t, own, "<0.001")

	for lead, want := range map[float64]string{0.1: "On these boards alone, the agent's advantage is 20", 0.35: "H1 accepted"} {
		_, printed := ahead(lead).run(t, givenBoards(t, 10)+"kind='sprt'\nelo1=20\ngames=2000\nset.c=2")
		wantText(t, printed, want)
	}
}
