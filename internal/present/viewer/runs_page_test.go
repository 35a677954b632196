//go:build !race

package viewer

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/chromedp/chromedp/kb"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/tournament"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

func tellRunsApart(p page) {
	const name = "a/records/c/d/e"
	folder := filepath.Join(p.runs, name)
	playRun(p, folder, 30)
	p.open("runs")
	p.untilText("td", name+" stopped")
	p.click("td a")
	p.untilText("#progress", "Stopped after 60 of at most 10,000")

	lock, err := output.Lock(folder)
	check(p, err)
	defer func() { check(p, lock.Unlock()) }()
	p.open("run?skip=100&run=" + name)
	p.untilText("#progress", "Running: 60")
	p.untilText("#matching", "51 to 60 of 60")
	p.value(`document.querySelector("#previous").focus()`)
	p.press(kb.Enter)
	p.untilText("#matching", "1 to 50 of 60")
	p.expect("document.activeElement.id", "previous")
}

// playTournament has three engines, of which the one named later always wins.
func playTournament(p page) {
	play := func(ctx context.Context, job arena.Job) (arena.Game, error) {
		game, err := randomGame(ctx, job)
		game.Winner = arena.B
		return game, err
	}
	engines := arena.Engines{{Name: "the first engine"}, {Name: "the second engine"}, {Name: "the third engine"}}
	run, err := runner.Open(runner.Plan{Command: tournament.Command, Engines: engines}, runner.Options{Dir: p.runs, Play: play, Workers: 1})
	check(p, err)
	boards, err := paired.BoardSet{Variant: arena.VariantOf("hw2")}.Load()
	check(p, err)
	var jobs []arena.Job
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		players := [2]arena.Player{{Engine: engines[pair[0]].Name}, {Engine: engines[pair[1]].Name}}
		job := paired.Pairing{Variant: arena.VariantOf("hw2"), Players: players}.Jobs(boards, 1)[0]
		job.ID += string(rune('a' + len(jobs)))
		jobs = append(jobs, job)
	}
	_, err = run.Results(p.Context(), jobs)
	check(p, errors.Join(err, run.Close()))
}

func nameWinners(p page) {
	const winners = `[...document.querySelectorAll(".winner")].map((cell) => cell.innerText).join()`
	playTournament(p)
	p.resize(360, 640)
	p.open("run?run=.")
	p.until(winners + ` === "the second engine,the third engine,the third engine"`)
	p.expect(visible("[name=result]"), "undefined")
	if left, right := p.edgesOf("#games .scroll"); right >= left {
		p.Errorf("a table that goes on to the right has a brightness of %d there, and %d on the left", right, left)
	}
	p.choose("engine", "the second engine")
	p.until(winners + ` === "the second engine,the third engine"`)
	p.choose("result", "win")
	p.until(winners + ` === "the second engine"`)
}
