package viewer

import (
	"maps"
	"net/http"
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

// runDepth reaches a study's folder in a run's, and an earlier run in that.
const runDepth = 3

func (s *server) listRuns(*http.Request) ([]runHead, error) {
	journals, err := s.library.find(".", journal.FileName, runDepth)
	heads := []runHead{}
	for _, file := range journals {
		if path.Base(file) == journal.FileName {
			r, err := s.library.read(path.Dir(file))
			heads = append(heads, headOf(path.Dir(file), r, err))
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
	Result  string     `json:"result"`
	Ending  string     `json:"ending"`
}

// filters give what a game is filtered by. A result is side A's.
var filters = map[string]func(*arena.Result) string{
	"group":  func(r *arena.Result) string { return r.Job.Group },
	"board":  func(r *arena.Result) string { return r.Job.Board.Name },
	"ending": func(r *arena.Result) string { return r.Ending },
	"result": func(r *arena.Result) string { return [...]string{"draw", "win", "loss"}[r.Winner-arena.Nobody] },
}

func passes(value, filter, wanted string) bool {
	if filter == "result" && wanted == "not won" {
		return value != "win"
	}
	return value == wanted
}

const pageSize = 50

func (s *server) showRun(request *http.Request) (runPage, error) {
	query := request.URL.Query()
	name := query.Get("run")
	r, err := s.library.read(name)
	if err != nil {
		return runPage{}, err
	}
	page := runPage{runHead: headOf(name, r, nil), Table: tableOf(r), Choices: map[string][]string{}, PageSize: pageSize, Page: []gameRow{}}
	if page.Sheet, err = s.library.sheetOf(name, r); err != nil && page.Problem == "" {
		page.Problem = "there are no tables: " + err.Error()
	}
	if page.Plots, err = s.library.find(name, ".png", 0); err != nil {
		return runPage{}, err
	}
	if len(r.games) > 0 {
		traits := r.games[0].Job.Variant().Traits()
		if page.MaxScore = paired.MaxScore(traits.Rules); traits.Name != arena.DarkChess {
			page.SideGame = traits.Name
		}
	}
	games := slices.Clone(r.games)
	slices.SortFunc(games, func(a, b arena.Result) int { return compareNaturally(a.Job.ID, b.Job.ID) })
	for filter, valueOf := range filters {
		values := map[string]bool{}
		for i := range r.games {
			values[valueOf(&r.games[i])] = true
		}
		page.Choices[filter] = slices.SortedFunc(maps.Keys(values), compareNaturally)
		if wanted := query.Get(filter); wanted != "" {
			games = slices.DeleteFunc(games, func(game arena.Result) bool { return !passes(valueOf(&game), filter, wanted) })
		}
	}
	page.Matching = len(games)
	skip, _ := strconv.Atoi(query.Get("skip"))
	games = games[max(0, min(skip, len(games))):]
	for _, game := range games[:min(pageSize, len(games))] {
		page.Page = append(page.Page, gameRow{
			ID: game.Job.ID, Players: [2]string{game.Job.Players[arena.A].Engine, game.Job.Players[arena.B].Engine}, Scores: game.Scores,
			Plies: game.Length(), Board: game.Job.Board.Name, Result: filters["result"](&game), Ending: game.Ending,
		})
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
