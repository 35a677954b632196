package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
)

const hostileName = `<script>document.title="run"</script><img src=x>`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// randomGame plays a job with random moves, which mostly capture.
func randomGame(_ context.Context, job arena.Job) (arena.Game, error) {
	played := arena.Game{Result: arena.Result{Job: job, Red: job.First, Winner: arena.Nobody}}
	game, random := cdc.NewGame(job.Board.Position, cdc.HW2), prng.Seeded(job.Seed)
	for game.Ending() == cdc.Unfinished {
		moves := game.Position().AppendMoves(nil)
		prng.Shuffle(random, moves)
		move := moves[max(0, slices.IndexFunc(moves, func(m cdc.Move) bool { return game.Position().At(m.To()).FaceUp() }))]
		played.Usage[job.MoverOf(game.Len())].Plies++
		played.Plies = append(played.Plies, arena.Ply{Move: move.String(), Elapsed: 1e8, Figures: map[string]float64{"value": 0.5, "playouts": 1234}, PV: move.String()})
		if err := game.Play(cdc.Ply{Move: move}); err != nil {
			return played, err
		}
	}
	if played.Ending = game.Ending().String(); game.Ending() == cdc.NoMove {
		played.Winner = job.MoverOf(game.Len() - 1)
	}
	played.Scores = [2]float64{game.Score(played.ColorOf(arena.A)), game.Score(played.ColorOf(arena.B))}
	return played, nil
}

const mostPairs = 5000

// playRun plays a match of mostPairs on the ten boards, or resumes it, up to a number of pairs.
func playRun(t testing.TB, folder string, pairs int) []arena.Result {
	t.Helper()
	engines := arena.Engines{{Name: hostileName}, {Name: "baseline"}}
	pairing := paired.Pairing{Variant: arena.VariantOf("hw2"), Players: [2]arena.Player{{Engine: hostileName}, {Engine: "baseline"}}}
	settings := map[string]any{"players": pairing.Players, "rules": "hw2", "games": 2 * mostPairs}
	run, err := runner.Open(runner.Plan{Command: "match", Settings: settings, Engines: engines}, runner.Options{Dir: folder, Play: randomGame, Workers: 1})
	check(t, err)
	boards, err := paired.BoardSet{Variant: pairing.Variant}.Load()
	check(t, err)
	results, err := run.Results(t.Context(), pairing.Jobs(boards, pairs))
	check(t, err)
	check(t, run.Close())
	return results
}

// playSideGame makes a run in which every game has the same moves.
func playSideGame(t testing.TB, folder, game, moves string) {
	t.Helper()
	play := func(_ context.Context, job arena.Job) (arena.Game, error) {
		played := arena.Game{Result: arena.Result{Job: job, Red: job.First, Winner: arena.Nobody, Ending: "agreed"}}
		for move := range strings.FieldsSeq(moves) {
			played.Plies = append(played.Plies, arena.Ply{Move: move})
		}
		return played, nil
	}
	run, err := runner.Open(runner.Plan{Command: "match", Engines: arena.Engines{{Name: "one"}, {Name: "two"}}}, runner.Options{Dir: folder, Play: play, Workers: 1})
	check(t, err)
	boards, err := arena.VariantOf(game).UsualBoards()
	check(t, err)
	_, err = run.Results(t.Context(), paired.Pairing{Variant: arena.VariantOf(game), Players: [2]arena.Player{{Engine: "one"}, {Engine: "two"}}}.Jobs(boards, 1))
	check(t, errors.Join(err, run.Close()))
}

// request sends a GET, or a POST if there is a body. Headers come as names and values.
func request(handler http.Handler, path, body string, headers ...string) (int, string) {
	method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
	r := httptest.NewRequest(method, "http://localhost:8932"+path, strings.NewReader(body))
	for ; len(headers) > 0; headers = headers[2:] {
		if r.Header.Set(headers[0], headers[1]); headers[0] == "Host" {
			r.Host = headers[1]
		}
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

func ask[T any](t testing.TB, handler http.Handler, path, body string) (answer T) {
	t.Helper()
	status, text := request(handler, path, body)
	if status != http.StatusOK {
		t.Fatalf("%s: %d %s", path, status, text)
	}
	check(t, json.Unmarshal([]byte(text), &answer))
	return answer
}

func TestARunFillsInAndFollowsAFreshStart(t *testing.T) {
	runs := filepath.Join(t.TempDir(), "runs")
	viewer, folder := New(Options{Runs: runs}), filepath.Join(runs, "first")
	if heads := ask[[]runHead](t, viewer, "/api/runs", ""); len(heads) != 0 {
		t.Errorf("before any run: %v", heads)
	}
	for _, pairs := range []int{3, 30, 2} {
		if pairs == 2 {
			_, err := journal.Archive(folder)
			check(t, err)
		}
		var want paired.Tally
		for _, result := range playRun(t, folder, pairs) {
			want.Add(result)
		}
		page := ask[runPage](t, viewer, "/api/run?run=first", "")
		if total := page.Table.Total; page.Games != 2*pairs || total.WDL != want.WDL || *total.Score != want.Score(arena.A) || len(page.Table.Rows) != min(pairs, 10) {
			t.Errorf("%d pairs: %d games, and the table %+v", pairs, page.Games, page.Table)
		}
	}
	if heads := ask[[]runHead](t, viewer, "/api/runs", ""); len(heads) != 2 || heads[0].Games+heads[1].Games != 64 {
		t.Errorf("with the earlier run: %+v", heads)
	}
}

func TestFiltersAndPages(t *testing.T) {
	runs := t.TempDir()
	results, viewer := playRun(t, runs, 40), New(Options{Runs: runs})
	for query, keep := range map[string]func(arena.Result) bool{
		"":                           func(arena.Result) bool { return true },
		"board=03":                   func(r arena.Result) bool { return r.Job.Board.Name == "03" },
		"result=loss":                func(r arena.Result) bool { return r.Winner == arena.B },
		"result=not+won":             func(r arena.Result) bool { return r.Winner != arena.A },
		"result=draw&ending=no-move": func(arena.Result) bool { return false },
		"ending=quiet-limit":         func(r arena.Result) bool { return r.Ending == "quiet-limit" },
	} {
		var got, want []string
		for skip := 0; skip < len(results); skip += pageSize {
			for _, row := range ask[runPage](t, viewer, fmt.Sprintf("/api/run?run=.&skip=%d&%s", skip, query), "").Page {
				got = append(got, row.ID)
			}
		}
		for _, result := range results {
			if keep(result) {
				want = append(want, result.Job.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
}

func TestADamagedJournalShowsWhatItCanAndSaysWhy(t *testing.T) {
	runs := t.TempDir()
	playRun(t, runs, 1)
	file, err := os.OpenFile(filepath.Join(runs, journal.FileName), os.O_APPEND|os.O_WRONLY, 0)
	check(t, err)
	viewer := New(Options{Runs: runs})
	for more, problem := range []string{"", "journal.jsonl:4: the line is damaged"} {
		_, err = io.WriteString(file, []string{`{"job":`, "\n"}[more])
		check(t, err)
		if page := ask[runPage](t, viewer, "/api/run?run=.", ""); page.Games != 2 || !strings.Contains(page.Problem, problem) || problem == "" && page.Problem != "" {
			t.Errorf("%d games, and the problem %q; want %q", page.Games, page.Problem, problem)
		}
	}
	check(t, file.Close())
}

func TestAGameThatIsAppendedAgainCountsOnce(t *testing.T) {
	runs := t.TempDir()
	playRun(t, runs, 1)
	viewer, file := New(Options{Runs: runs}), filepath.Join(runs, journal.FileName)
	ask[runPage](t, viewer, "/api/run?run=.", "")
	text, err := os.ReadFile(file)
	check(t, err)
	check(t, os.WriteFile(file, append(text, strings.SplitAfter(string(text), "\n")[1]...), 0o600))
	if page := ask[runPage](t, viewer, "/api/run?run=.", ""); page.Games != 2 || !strings.Contains(page.Problem, "is there twice") {
		t.Errorf("%d games, and the problem %q", page.Games, page.Problem)
	}
}

func BenchmarkOpenARunOf10000Games(b *testing.B) {
	runs := b.TempDir()
	playRun(b, runs, mostPairs)
	for b.Loop() {
		if page := ask[runPage](b, New(Options{Runs: runs}), "/api/run?run=.", ""); page.Games != 10_000 {
			b.Fatal(page.Games)
		}
	}
}
