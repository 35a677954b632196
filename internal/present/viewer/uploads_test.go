package viewer

import (
	"strings"
	"testing"
)

func TestADrawOpensUnderTheRulesThatItWasPlayedBy(t *testing.T) {
	viewer := New(Options{Runs: t.TempDir()})
	saved := func(rules string, rounds int) string {
		return ask[string](t, viewer, "/api/record", gameBody(t, gameRequest{Board: wonEnding, Plies: strings.Fields(strings.Repeat(shuffle+" ", rounds)), Rules: rules}))
	}
	_, untitled, _ := strings.Cut(saved("hw2", 2), "\n")
	for text, rules := range map[string]string{saved("hw2", 2): "hw2", saved("olympiad:4", 1): "olympiad:4", "INITIAL\n" + untitled: "hw2"} {
		view := ask[replayView](t, viewer, "/api/replay?upload="+ask[string](t, viewer, "/api/upload", text), "")
		if end := view.Steps[len(view.Steps)-1]; view.Rules != rules || end.Wins != [2]float32{} {
			t.Errorf("under %s the chances end at %v, want a draw under %s", view.Rules, end.Wins, rules)
		}
	}
	if view := ask[gameView](t, viewer, "/api/position", gameBody(t, gameRequest{Board: saved("olympiad:4", 1), Rules: "hw2"})); view.Ending != "quiet-limit" {
		t.Errorf("a pasted record ends in %q", view.Ending)
	}
}
