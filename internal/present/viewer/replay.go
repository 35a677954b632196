package viewer

import (
	"net/http"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/chess/record"
)

// replayView is a whole game.
type replayView struct {
	// Players are red and black.
	Players    [2]string `json:"players"`
	Result     string    `json:"result"`
	Rules      string    `json:"rules"`
	QuietLimit int       `json:"quietLimit"`
	// Board is the start, as a board file.
	Board string `json:"board"`
	// Steps has the start, and the position after each ply.
	Steps []step `json:"steps"`
}

type step struct {
	boardView
	// Wins holds red's and black's chances, by the bundled evaluation.
	Wins [2]float32 `json:"wins"`
	// The rest is about the ply that led here. Figures and PV are its engine's own.
	Ply     string             `json:"ply,omitempty"`
	Seconds float64            `json:"seconds,omitempty"`
	Figures map[string]float64 `json:"figures,omitempty"`
	PV      string             `json:"pv,omitempty"`
}

// replay shows a game of a run, or an uploaded record.
func (s *server) replay(r *http.Request) (replayView, error) {
	query := r.URL.Query()
	if key := query.Get("upload"); key != "" {
		read, err := s.uploads.find(key)
		if err != nil {
			return replayView{}, err
		}
		return s.newReplay(r, read)
	}
	played, err := s.library.game(query.Get("run"), query.Get("game"))
	if err != nil {
		return replayView{}, err
	}
	read, err := played.ChessRecord()
	if err != nil {
		return replayView{}, err
	}
	view, err := s.newReplay(r, read)
	if err != nil {
		return replayView{}, err
	}
	if played.Forfeit != nil {
		view.Result += ": " + played.Forfeit.Detail
	}
	for i, ply := range played.Plies {
		view.Steps[i+1].Figures, view.Steps[i+1].PV = ply.Figures, ply.PV
	}
	return view, nil
}

// judgingNodes are shared by all positions of a game.
const judgingNodes = 500_000

func (s *server) newReplay(r *http.Request, read record.Record) (replayView, error) {
	whole := read.Game
	weights, err := eval.Load("")
	if err != nil {
		return replayView{}, err
	}
	end, err := s.beginSearch(r)
	if err != nil {
		return replayView{}, err
	}
	defer end()
	view := replayView{
		Players: read.Players, Result: read.Result, Rules: whole.Rules().String(), QuietLimit: whole.Rules().QuietLimit(),
		Board: record.Diagram(whole.PositionAt(0)), Steps: make([]step, whole.Len()+1),
	}
	if record.FirstMover(whole) == cdc.Black {
		slices.Reverse(view.Players[:])
	}
	l := gamestate.New(eval.New(weights), nil)
	judge, game := negascout.New(l, negascout.Short()), whole.Clone()
	for i := whole.Len(); i >= 0; i-- {
		forecast := eval.Final(0, game.Winner())
		if game.Ending() == cdc.Unfinished || i < whole.Len() {
			l.Begin(game)
			judge.Begin(negascout.Goal{Side: l.Board().Turn, DrawPoints: 0.5})
			forecast = judge.Choose(negascout.Limits{Interruptible: true, Enough: func(nodes int) bool { return nodes*len(view.Steps) >= judgingNodes }}).Forecast
		}
		view.Steps[i] = step{boardView: viewOf(game), Wins: [2]float32{forecast[cdc.Red].Win, forecast[cdc.Black].Win}}
		if i > 0 {
			view.Steps[i].Ply = game.Ply(i - 1).String()
		}
		game.Undo()
	}
	for i, elapsed := range read.Elapsed {
		view.Steps[i+1].Seconds = elapsed.Seconds()
	}
	return view, nil
}
