package viewer

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/starts"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/chess/record"
	"darkchess/internal/referee/arena"
)

// replayView is a whole game.
type replayView struct {
	// SideGame is empty for dark chess.
	SideGame string `json:"sideGame,omitempty"`
	// Players have the Colors in this order.
	Colors     [2]string `json:"colors"`
	Players    [2]string `json:"players"`
	Result     string    `json:"result"`
	Rules      string    `json:"rules"`
	QuietLimit int       `json:"quietLimit"`
	// Outcome is the referee's, or for a file that of the rules. Claim is the file's own Result. Either may be missing.
	Outcome *outcomeView `json:"outcome,omitempty"`
	Claim   *outcomeView `json:"claim,omitempty"`
	// File is an upload's name. NamesRules is set if the Rules are written in it.
	File       string `json:"file,omitempty"`
	NamesRules bool   `json:"namesRules"`
	// Board is the start, as a board file.
	Board string `json:"board"`
	// Steps has the start, and the position after each ply.
	Steps []step `json:"steps"`
}

type step struct {
	boardView
	// Diagram draws a side game's position.
	Diagram string `json:"diagram,omitempty"`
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
	if query.Get("upload") != "" {
		return s.replayUpload(r)
	}
	played, err := s.library.game(query.Get("run"), query.Get("game"))
	if err != nil {
		return replayView{}, err
	}
	view, err := s.replayPlayed(r, played)
	if err != nil {
		return replayView{}, err
	}
	if view.Outcome = outcomeByReferee(played.Result, view.Colors); played.Forfeit != nil {
		view.Result += ": " + played.Forfeit.Detail
	}
	for i, ply := range played.Plies {
		view.Steps[i+1].Figures, view.Steps[i+1].PV = ply.Figures, ply.PV
	}
	return view, nil
}

func (s *server) replayUpload(r *http.Request) (view replayView, err error) {
	found, err := s.uploads.find(r.URL.Query())
	switch {
	case err != nil:
		return view, err
	case found.sideGame != nil:
		view = *found.sideGame
	default:
		view, err = s.newReplay(r, found.Record)
		view.Outcome, view.Claim = outcomeByRules(found.Game), claimOf(found.Result)
	}
	view.File = found.name
	return view, err
}

func (s *server) replayPlayed(r *http.Request, played arena.Game) (replayView, error) {
	game := catalog.Find(played.Job.Rules)
	if game == nil {
		read, err := played.ChessRecord()
		if err = cmp.Or(played.Job.CheckKnown(), err); err != nil {
			return replayView{}, err
		}
		return s.newReplay(r, read)
	}
	view, err := newSideReplay(game, played.Job.Board.Start, played.Job.FirstOutcome, played.Plies)
	if err != nil {
		return replayView{}, fmt.Errorf("game %q: %w", played.Job.ID, err)
	}
	players, outcome := played.Job.Players, "draw"
	if played.Winner != arena.Nobody {
		outcome = game.Colors[played.Winner^played.Red] + " wins"
	}
	view.Players, view.Result = [2]string{players[played.Red].Engine, players[played.Red.Other()].Engine}, fmt.Sprintf("%s (%s)", outcome, played.Ending)
	return view, nil
}

func newSideReplay(game *games.Game, start, firstOutcome string, plies []arena.Ply) (replayView, error) {
	state, err := starts.Parse(game, start)
	if err == nil {
		err = starts.Advance(state, firstOutcome)
	}
	if err != nil {
		return replayView{}, err
	}
	now := func(ply arena.Ply) step {
		return step{boardView: boardView{Turn: game.Colors[state.Turn()]}, Diagram: state.Diagram(), Ply: ply.Move, Seconds: ply.Elapsed.Seconds()}
	}
	view := replayView{SideGame: game.Name, Colors: game.Colors, Rules: game.Name, Board: start, Steps: []step{now(arena.Ply{})}}
	for i, ply := range plies {
		if err := starts.Advance(state, ply.Move); err != nil {
			return replayView{}, fmt.Errorf("ply %d: %w", i+1, err)
		}
		view.Steps = append(view.Steps, now(ply))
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
		Colors: [2]string{cdc.Red.String(), cdc.Black.String()}, Players: read.Players, Result: read.Result, Rules: whole.Rules().String(), QuietLimit: whole.Rules().QuietLimit(),
		Board: record.Diagram(whole.PositionAt(0)), Steps: make([]step, whole.Len()+1), NamesRules: read.NamesRules,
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
