package viewer

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
)

// runHead is a run in the list of runs.
type runHead struct {
	Name    string    `json:"name"`
	Command string    `json:"command"`
	Engines []string  `json:"engines"`
	Games   int       `json:"games"`
	Changed time.Time `json:"changed"`
	Problem string    `json:"problem,omitempty"`
	// State is "running", "stopped" before its end, "finished", or empty if the journal does not tell.
	State string `json:"state"`
}

// readRun asks about the lock first, or a run that ends meanwhile would pass for a stopped one.
func (s *server) readRun(name string) (runHead, run, error) {
	running := s.library.isBeingPlayed(name)
	r, err := s.library.read(name)
	head := headOf(name, r, err)
	if running {
		head.State = "running"
	} else if err == nil {
		head.State = stateAtRest(r)
	}
	return head, r, err
}

func stateAtRest(r run) string {
	switch tables, err := r.sheet(); {
	case err != nil:
		return ""
	case tables.Unfinished:
		return "stopped"
	}
	return "finished"
}

func headOf(name string, r run, err error) runHead {
	head := runHead{Name: name, Command: r.header.Command, Engines: []string{}, Games: len(r.games)}
	for _, e := range r.header.Engines {
		head.Engines = append(head.Engines, e.Name)
	}
	if err == nil {
		head.Changed, err = r.file.ModTime(), r.problem
	}
	if err != nil {
		head.Problem = err.Error()
	}
	return head
}

func (s *server) listRuns(*http.Request) ([]runHead, error) {
	journals, err := s.library.find(".", journal.FileName, true)
	heads := []runHead{}
	for _, file := range journals {
		if path.Base(file) == journal.FileName {
			head, _, _ := s.readRun(path.Dir(file)) // the head names the problem
			heads = append(heads, head)
		}
	}
	slices.SortStableFunc(heads, func(a, b runHead) int { return b.Changed.Compare(a.Changed) })
	return heads, err
}

// runPage is a run's tables, and one page of the games that pass a filter.
type runPage struct {
	runHead
	// Sheet is what the run's command prints.
	Sheet sheet.Sheet `json:"sheet"`
	Table table       `json:"table"`
	Plots []string    `json:"plots"`
	// SideGame is empty for dark chess.
	SideGame string  `json:"sideGame,omitempty"`
	MaxScore float64 `json:"maxScore"`
	// Choices holds the values that each filter can take.
	Choices  map[string][]string `json:"choices"`
	Matching int                 `json:"matching"`
	PageSize int                 `json:"pageSize"`
	Page     []gameRow           `json:"page"`
}

type gameRow struct {
	ID      string     `json:"id"`
	Players [2]string  `json:"players"`
	Scores  [2]float64 `json:"scores"`
	Plies   int        `json:"plies"`
	Board   string     `json:"board"`
	Ending  string     `json:"ending"`
	// Result is that of the engine that is filtered by, or else of the first player. Winner is empty in a draw.
	Result string `json:"result"`
	Winner string `json:"winner"`
}

// filters give what a game is filtered by, beside its engines and its result.
var filters = map[string]func(*arena.Result) string{
	"group":  func(r *arena.Result) string { return r.Job.Group },
	"board":  func(r *arena.Result) string { return r.Job.Board.Name },
	"ending": func(r *arena.Result) string { return r.Ending },
}

// resultFor returns "win", "draw" or "loss" for an engine, or for side A if it is not B.
func resultFor(engine string, game *arena.Result) string {
	side := arena.A
	if players := game.Job.Players; players[arena.A].Engine != engine && players[arena.B].Engine == engine {
		side = arena.B
	}
	switch game.Winner {
	case arena.Nobody:
		return "draw"
	case side:
		return "win"
	}
	return "loss"
}

func passes(game *arena.Result, query url.Values) bool {
	for filter, valueOf := range filters {
		if wanted := query.Get(filter); wanted != "" && valueOf(game) != wanted {
			return false
		}
	}
	engine, wanted := query.Get("engine"), query.Get("result")
	if engine != "" && game.Job.Players[arena.A].Engine != engine && game.Job.Players[arena.B].Engine != engine {
		return false
	}
	result := resultFor(engine, game)
	return wanted == "" || wanted == result || wanted == "not won" && result != "win"
}

// choicesIn returns the values that each filter can take.
func choicesIn(games []arena.Result) map[string][]string {
	seen := map[string]map[string]bool{"engine": {}, "result": {}}
	for filter := range filters {
		seen[filter] = map[string]bool{}
	}
	for i := range games {
		game := &games[i]
		for filter, valueOf := range filters {
			seen[filter][valueOf(game)] = true
		}
		seen["engine"][game.Job.Players[arena.A].Engine], seen["engine"][game.Job.Players[arena.B].Engine] = true, true
		seen["result"][resultFor("", game)] = true
	}
	values := map[string][]string{}
	for filter := range seen {
		values[filter] = slices.SortedFunc(maps.Keys(seen[filter]), compareNaturally)
	}
	return values
}

const pageSize = 50

func (s *server) showRun(request *http.Request) (runPage, error) {
	query := request.URL.Query()
	name := query.Get("run")
	head, r, err := s.readRun(name)
	if err != nil {
		return runPage{}, err
	}
	page := runPage{runHead: head, Table: tableOf(r), Choices: choicesIn(r.games), PageSize: pageSize, Page: []gameRow{}}
	if page.Sheet, err = s.library.sheetOf(name, r); err != nil && page.Problem == "" {
		page.Problem = "there are no tables: " + err.Error()
	}
	if page.Plots, err = s.library.find(name, ".png", false); err != nil {
		return runPage{}, err
	}
	if len(r.games) > 0 {
		traits := r.games[0].Job.Variant().Traits()
		if page.MaxScore = paired.MaxScore(traits.Rules); traits.Name != arena.DarkChess {
			page.SideGame = traits.Name
		}
	}
	games := slices.DeleteFunc(slices.Clone(r.games), func(game arena.Result) bool { return !passes(&game, query) })
	slices.SortFunc(games, func(a, b arena.Result) int { return compareNaturally(a.Job.ID, b.Job.ID) })
	page.Matching = len(games)
	skip, _ := strconv.Atoi(query.Get("skip"))
	games = games[max(0, min(skip, len(games))):]
	for _, game := range games[:min(pageSize, len(games))] {
		row := gameRow{
			ID: game.Job.ID, Players: [2]string{game.Job.Players[arena.A].Engine, game.Job.Players[arena.B].Engine}, Scores: game.Scores,
			Plies: game.Length(), Board: game.Job.Board.Name, Result: resultFor(query.Get("engine"), &game), Ending: game.Ending,
		}
		if game.Winner != arena.Nobody {
			row.Winner = row.Players[game.Winner]
		}
		page.Page = append(page.Page, row)
	}
	return page, nil
}

// compareNaturally puts "deal-2" before "deal-10".
func compareNaturally(a, b string) int {
	if strings.TrimRight(a, "0123456789") == strings.TrimRight(b, "0123456789") && len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

// servePlot serves a finished study's plot. An SVG could carry a script, so only PNGs are served.
func (s *server) servePlot(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("path")
	if path.Ext(name) != ".png" {
		fail(w, missing("only PNG plots are served"))
		return
	}
	file, info, err := s.library.open(name)
	if err != nil {
		fail(w, err)
		return
	}
	defer file.Close() //nolint:errcheck // only read
	http.ServeContent(w, r, "plot.png", info.ModTime(), file)
}
