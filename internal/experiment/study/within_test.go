package study

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// within plays a study for a time on a pretended clock, where the games take the given seconds in turn.
func within(t *testing.T, m *model, text string, d time.Duration, seconds func(game int) int) (result summary.Summary, options string) {
	synctest.Test(t, func(t *testing.T) {
		s, err := load(t, text)
		must(t, err)
		must(t, s.CheckWithin())
		m.played = nil
		must(t, s.Open(t.Context(), modelEngines, runner.Options{Dir: m.dir, Workers: 1, Play: func(ctx context.Context, job arena.Job) (arena.Game, error) {
			game, err := m.play(ctx, job)
			game.Started = time.Now()
			time.Sleep(time.Duration(seconds(len(m.played))) * time.Second)
			return game, err
		}}))
		cut, err := s.PlayWithin(t.Context(), d)
		must(t, err)
		result, err = s.Run(t.Context())
		must(t, err)
		must(t, s.Close())
		options = fmt.Sprint(cut)
	})
	return result, options
}

func TestAStudyIsCutToItsTimeAtThePaceThatItMeets(t *testing.T) {
	const sweep = "kind = 'sweep'\ngames = %d\n[vary]\nc = [1, 2]"
	steady := func(int) int { return 1 }
	slowing := func(game int) int { return 1 + 2*min(1, game/41) }
	for name, test := range map[string]struct {
		d       time.Duration
		seconds func(int) int
		games   int
	}{
		"steady": {100 * time.Second, steady, 50}, "slowing": {100 * time.Second, slowing, 30},
		"no time": {0, steady, 2}, "more than enough": {time.Hour, steady, 200},
	} {
		got, options := within(t, newModel(t, even), fmt.Sprintf(sweep, 200), test.d, test.seconds)
		want, _ := newModel(t, even).run(t, fmt.Sprintf(sweep, test.games))
		if diff := cmp.Diff(want, got); diff != "" || options != fmt.Sprintf("[[games %d]]", test.games) {
			t.Errorf("%s: %s, and a study of %d games (-) differs:\n%s", name, options, test.games, diff)
		}
	}
}

func TestTheGeneratorsShareTheTimeBetweenTheirParts(t *testing.T) {
	const text = "kind = 'generators'\ngames = 200\ntimed-games = 100\ntimings = 0\ntest-numbers = 65536"
	got, options := within(t, newModel(t, even), text, 120*time.Second, func(int) int { return 1 })
	if options != "[[games 20] [timed-games 10]]" || got.Setup.Games != 120 || got.Generators.Timed() {
		t.Errorf("got %s, %+v", options, got.Setup)
	}
}

func TestAStudyThatChoosesAsItGoesCannotBeCut(t *testing.T) {
	for _, text := range []string{"kind = 'sprt'", "kind = 'sweep'\nconfirm = 2\n[vary]\nc = [1, 2]"} {
		s, err := load(t, text)
		must(t, err)
		wantText(t, fmt.Sprint(s.CheckWithin()), "--confirm 0")
	}
}
