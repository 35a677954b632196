package viewer

import (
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
	view, err := s.replayPlayed(r, played)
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

func (s *server) replayPlayed(r *http.Request, played arena.Game) (replayView, error) {
	for _, game := range catalog.All() {
		if game.Name == played.Job.Rules {
			return newSideReplay(game, played)
		}
	}
	read, err := played.ChessRecord()
	if err != nil {
		return replayView{}, err
	}
	return s.newReplay(r, read)
}

func newSideReplay(game *games.Game, played arena.Game) (replayView, error) {
	state, err := starts.Parse(game, played.Job.Board.Start)
	if err != nil {
		return replayView{}, err
	}
	players, outcome := played.Job.Players, "draw"
	if played.Winner != arena.Nobody {
		outcome = game.Colors[played.Winner^played.Red] + " wins"
	}
	now := func(ply arena.Ply) step {
		return step{boardView: boardView{Turn: game.Colors[state.Turn()]}, Diagram: state.Diagram(), Ply: ply.Move, Seconds: ply.Elapsed.Seconds()}
	}
	view := replayView{
		SideGame: game.Name, Colors: game.Colors, Players: [2]string{players[played.Red].Engine, players[played.Red.Other()].Engine},
		Result: fmt.Sprintf("%s (%s)", outcome, played.Ending), Rules: game.Name, Board: played.Job.Board.Start, Steps: []step{now(arena.Ply{})},
	}
	for i, ply := range played.Plies {
		move, err := state.ParseMove(ply.Move)
		if err != nil {
			return replayView{}, fmt.Errorf("game %q, ply %d: %w", played.Job.ID, i+1, err)
		}
		state.Play(move)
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
