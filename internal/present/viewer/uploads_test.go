package viewer

import (
	"reflect"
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

func TestAFilesResultIsReadInEitherWording(t *testing.T) {
	for result, want := range map[string]*outcomeView{
		"NoMove my agent wins 1,0":                              {Winner: "my agent", Ending: "no-move"},
		"PositionRepetitionDraw,4,3 one Draw 0.500000,0.500000": {Ending: "repetition"},
		"black wins (forfeit, crash), red 0.000, black 1.000":   {Winner: "black", Ending: "forfeit", Detail: "crash"},
		"draw (quiet-limit)":                                    {Ending: "quiet-limit"},
		"Perhaps one wins":                                      nil,
	} {
		if got := claimOf(result); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", result, got, want)
		}
	}
}

func TestTheRecordOfEachSideGameReplaysAsItsRunDoes(t *testing.T) {
	for game, moves := range map[string]string{"connect4": "4 4 5", "gomoku": "h8 i9 a15", "checkers": "11-15 22-18 15x22"} {
		runs := t.TempDir()
		playSideGame(t, runs, game, moves)
		played, err := newLibrary(runs).game(".", "0001b")
		check(t, err)
		viewer, text := New(Options{Runs: runs}), new(strings.Builder)
		check(t, played.WriteRecord(text))
		want := ask[replayView](t, viewer, "/api/replay?run=.&game=0001b", "")
		got := ask[replayView](t, viewer, "/api/replay?upload="+ask[string](t, viewer, "/api/upload", text.String()), "")
		if got.Outcome, got.Claim = got.Claim, nil; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}
