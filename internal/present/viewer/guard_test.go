package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
	"darkchess/internal/referee/journal"
)

func TestOtherSitesAreRefused(t *testing.T) {
	viewer := New(Options{Runs: t.TempDir(), Hosts: []string{"lab.test"}})
	for header, allowed := range map[string]bool{
		"Host 127.0.0.1:80": true, "Host [::1]:8932": true, "Host LAB.test:8932": true, "Origin http://localhost:8932": true,
		"Host other.test": false, "Host localhost.other.test:8932": false, "Host 192.0.2.1": false,
		"Origin http://other.test": false, "Origin http://localhost:1": false, "Origin null": false, "Sec-Fetch-Site cross-site": false,
	} {
		if status, _ := request(viewer, "/api/runs", "", strings.Fields(header)...); (status == http.StatusOK) != allowed {
			t.Errorf("%s: status %d", header, status)
		}
	}
}

func TestNothingOutsideTheRunsFolderIsRead(t *testing.T) {
	top := t.TempDir()
	runs, outside := filepath.Join(top, "runs"), filepath.Join(top, "outside")
	playRun(t, outside, 1)
	playRun(t, filepath.Join(runs, "inside"), 1)
	for _, folder := range []string{outside, filepath.Join(runs, "inside")} {
		check(t, os.WriteFile(filepath.Join(folder, "plot.png"), []byte("picture"), 0o600))
	}
	check(t, os.Mkdir(filepath.Join(runs, "file"), 0o700))
	check(t, errors.Join(os.Symlink(outside, filepath.Join(runs, "link")),
		os.Symlink(filepath.Join(outside, journal.FileName), filepath.Join(runs, "file", journal.FileName))))
	viewer := New(Options{Runs: runs})
	for _, name := range []string{"inside", "../outside", "inside/../../outside", outside, "link", "file"} {
		for _, path := range []string{"/api/run?run=@", "/api/replay?game=0001a&run=@", "/api/plot?path=@/plot.png"} {
			if status, _ := request(viewer, strings.Replace(path, "@", url.QueryEscape(name), 1), ""); (status == http.StatusOK) != (name == "inside") {
				t.Errorf("%s with %s: status %d", path, name, status)
			}
		}
	}
	if status, _ := request(viewer, "/api/plot?path=inside/"+journal.FileName, ""); status != http.StatusNotFound {
		t.Errorf("a file that is no plot: status %d", status)
	}
}

func gameBody(t testing.TB, r gameRequest) string {
	t.Helper()
	data, err := json.Marshal(r)
	check(t, err)
	return string(data)
}

func TestBadRequestsNameTheCause(t *testing.T) {
	viewer, start := New(Options{Runs: t.TempDir()}), record.Diagram(cdc.Initial())
	long := ask[string](t, viewer, "/api/upload", wonEnding+"\n"+strings.Repeat(shuffle+"\n", 251))
	for cause, c := range map[string]struct{ path, body string }{
		"limit of 8192 kB":         {"upload", strings.Repeat("#", maxUpload+1)},
		"limit of 256 kB":          {"position", strings.Repeat(" ", maxRequest+1)},
		"game.txt:":                {"upload?name=game.txt", "K G M"},
		"drop its file":            {"replay?upload=0", ""},
		"1 to 10000 milliseconds":  {"analyse", gameBody(t, gameRequest{Board: start, Milliseconds: 10_001})},
		`"agent" or "baseline"`:    {"reply", gameBody(t, gameRequest{Board: start, Milliseconds: 1, Engine: "./exec.hw2"})},
		"not a legal move":         {"position", gameBody(t, gameRequest{Board: start, Move: "a1-a2"})},
		"illegal ply":              {"position", gameBody(t, gameRequest{Board: start, Plies: []string{"a1(K)", "a2(K)"}})},
		"not a rule set":           {"position", gameBody(t, gameRequest{Board: start, Rules: "chess"})},
		"the game is over":         {"analyse", gameBody(t, gameRequest{Board: strings.Repeat("-", 31) + "K b", Milliseconds: 1})},
		"repetition after 8":       {"position", gameBody(t, gameRequest{Board: wonEnding, Plies: strings.Fields(shuffle + shuffle), Move: "a1-a2"})},
		"over: quiet-limit":        {"reply", gameBody(t, gameRequest{Board: wonEnding, Plies: strings.Fields(shuffle), Rules: "hw2:3", Milliseconds: 1})},
		"examines at most 1000":    {"mistakes?upload=" + long, ""},
		"the most is 4000":         {"upload", "K--k" + strings.Repeat("-", 28) + " r\n" + strings.Repeat("a8-a7 d8-d7 a7-a8 d7-d8\n", 1001)},
		"the board is empty":       {"position", gameBody(t, gameRequest{Board: strings.Repeat("-", 32) + " r"})},
		"file: the board is empty": {"upload", strings.Repeat("-", 32) + " r"},
		"a record of connect4":     {"position", gameBody(t, gameRequest{Board: "game: connect4\nred: one"})},
		`"go" is not a rule set`:   {"replay?rules=go&upload=" + long, ""},
		"“Q” is no piece":          {"placed", `{"squares": "X` + strings.Repeat("-", 31) + `", "hidden": "Q"}`},
		"no board":                 {"start?board=../01", ""},
	} {
		if status, text := request(viewer, "/api/"+c.path, c.body); status < 400 || status >= 500 || !strings.Contains(text, cause) {
			t.Errorf("%s: %d %q, want %q", c.path, status, text, cause)
		}
	}
}

func TestOnlySoManySearchesRunAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, r := &server{searches: make(chan struct{}, maxSearches)}, httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/", nil)
		var end func()
		for range maxSearches {
			var err error
			end, err = s.beginSearch(r)
			check(t, err)
		}
		if _, err := s.beginSearch(r); !errors.Is(err, errBusy) {
			t.Errorf("one search too many: %v", err)
		}
		end()
		_, err := s.beginSearch(r)
		check(t, err)
	})
}

// If the answer held any hint of the other pieces, it would differ between two
// servers whose flips happen to show the same one.
func TestAnAnswerTellsOnlyTheFlippedPiece(t *testing.T) {
	body, answers := gameBody(t, gameRequest{Board: record.Diagram(cdc.Initial()), Move: "b2-b2"}), map[string]string{}
	for seed := range uint64(200) {
		_, text := request(New(Options{Seed: seed}), "/api/position", body)
		var view gameView
		check(t, json.Unmarshal([]byte(text), &view))
		if earlier, seen := answers[view.Plies[0]]; seen && earlier != text || strings.Count(view.Squares, "X") != 31 {
			t.Fatalf("%s\nand\n%s", earlier, text)
		}
		answers[view.Plies[0]] = text
	}
	if len(answers) != cdc.NumPieces {
		t.Errorf("only %d different pieces turned up", len(answers))
	}
}
