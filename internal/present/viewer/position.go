package viewer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/internal/base/textfile"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
	"darkchess/internal/chess/record"
)

// boardView is what the page draws of a position.
type boardView struct {
	// Squares has a letter for each square, from a8, b8 to d1.
	Squares  string `json:"squares"`
	Turn     string `json:"turn"`
	Captured string `json:"captured"`
	Quiet    int    `json:"quiet"`
}

func viewOf(game *cdc.Game) boardView {
	position := game.Position()
	captured := material.LivingIn(game.PositionAt(0))
	for _, piece := range material.LivingIn(position).Pieces() {
		captured = captured.Without(piece)
	}
	return boardView{position.String()[:cdc.NumSquares], position.Turn().String(), captured.String(), game.Quiet()}
}

// gameRequest is a game as the page holds it, and what it asks about it.
type gameRequest struct {
	// Board is a board or a record in any layout, and Plies follow it.
	Board string   `json:"board"`
	Plies []string `json:"plies"`
	Rules string   `json:"rules"`

	Move         string `json:"move"`
	Engine       string `json:"engine"`
	Milliseconds int    `json:"milliseconds"`
	// Players names the first mover first.
	Players [2]string `json:"players"`

	treeRequest
}

func readGame(r *http.Request) (request gameRequest, game *cdc.Game, err error) {
	data, err := readBody(r, maxRequest)
	if err == nil {
		err = json.Unmarshal(data, &request)
	}
	if err != nil {
		return request, nil, err
	}
	rules, err := cdc.ParseRules(cmp.Or(request.Rules, cdc.HW2.String()))
	if err != nil {
		return request, nil, err
	}
	read, err := readTyped(request.Board, rules)
	for i := 0; err == nil && i < len(request.Plies); i++ {
		var ply cdc.Ply
		if ply, err = cdc.ParsePly(request.Plies[i]); err == nil {
			err = read.Game.Play(ply)
		}
	}
	if err == nil {
		err = checkGame(read.Game)
	}
	return request, read.Game, err
}

// readTyped quotes the line at fault, since beside a diagram a line's number would pass for a rank.
func readTyped(text string, rules cdc.Rules) (record.Record, error) {
	if game := sideGameOf(text); game != nil {
		return record.Record{}, fmt.Errorf("this is a record of %s, which only Replay opens: drop its file on the page", game.Name)
	}
	read, err := record.Read("the board", strings.NewReader(text), rules)
	if fault, is := errors.AsType[*record.LineError](err); is {
		lines := strings.Split(textfile.WithLF(text), "\n")
		if err = fault.Err; fault.Line <= len(lines) && strings.TrimSpace(lines[fault.Line-1]) != "" {
			err = fmt.Errorf("at “%.60s”: %w", strings.TrimSpace(lines[fault.Line-1]), err)
		}
	}
	return read, err
}

// untilEnding returns a game without any plies that follow its end, as they may after a change of rules.
func untilEnding(game *cdc.Game) *cdc.Game {
	_, plies := record.FirstEnding(game)
	for game = game.Clone(); game.Len() > plies; {
		game.Undo()
	}
	return game
}

func checkOpen(game *cdc.Game) error {
	if ending, plies := record.FirstEnding(game); ending != cdc.Unfinished {
		return fmt.Errorf("the game is over: %v after %d plies", ending, plies)
	}
	return nil
}

// gameView is a game's current position, with all that the page needs to go on from it.
type gameView struct {
	boardView
	// Board and Plies are the game again, with the start as a plain diagram.
	Board string   `json:"board"`
	Plies []string `json:"plies"`
	// File is a board file of the current position, and Hidden has a letter for each of its face-down pieces.
	File   string `json:"file"`
	Hidden string `json:"hidden"`
	// First is the colour of the first ply.
	First      string   `json:"first"`
	Moves      []string `json:"moves"`
	QuietLimit int      `json:"quietLimit"`
	// Rules are the request's, unless its record names others.
	Rules string `json:"rules"`
	// Ending is empty while the game goes on. It came after EndedAt plies.
	Ending  string     `json:"ending"`
	EndedAt int        `json:"endedAt"`
	Winner  string     `json:"winner"`
	Scores  [2]float64 `json:"scores"`
}

func newGameView(game *cdc.Game) gameView {
	position := game.Position()
	view := gameView{
		boardView: viewOf(game), Board: record.Diagram(game.PositionAt(0)), Plies: pliesOf(game),
		File: record.Diagram(position), Hidden: material.HiddenIn(position).String(),
		First: record.FirstMover(game).String(), Moves: []string{}, QuietLimit: game.Rules().QuietLimit(), Rules: game.Rules().String(),
	}
	if end := untilEnding(game); end.Ending() == cdc.Unfinished {
		view.Moves = texts(position.AppendMoves(nil))
	} else {
		view.Ending, view.EndedAt, view.Winner = end.Ending().String(), end.Len(), end.Winner().String()
		view.Scores = [2]float64{end.Score(cdc.Red), end.Score(cdc.Black)}
	}
	return view
}

func pliesOf(game *cdc.Game) []string {
	plies := make([]string, game.Len())
	for i := range plies {
		plies[i] = game.Ply(i).String()
	}
	return plies
}

func texts(moves []cdc.Move) []string {
	all := make([]string, len(moves))
	for i, move := range moves {
		all[i] = move.String()
	}
	return all
}

// position shows a game, after the request's move if it has one.
func (s *server) position(r *http.Request) (gameView, error) {
	request, game, err := readGame(r)
	if err != nil {
		return gameView{}, err
	}
	if request.Move == "" {
		return newGameView(game), nil
	}
	if err := checkOpen(game); err != nil {
		return gameView{}, err
	}
	moves := game.Position().AppendMoves(nil)
	at := slices.Index(texts(moves), request.Move)
	if at < 0 {
		return gameView{}, fmt.Errorf("%q is not a legal move", request.Move)
	}
	return s.play(game, moves[at])
}

// play draws a flip's piece only now. So there is no secret that could reach the
// page, and a flip that is taken back tells nothing.
func (s *server) play(game *cdc.Game, move cdc.Move) (gameView, error) {
	err := game.Play(cdc.Ply{Move: move, Revealed: deal.Secret(s.nextSeed(), game.Position())[move.To()]})
	return newGameView(game), err
}

// writeRecord returns a game as a file in the course's layout.
func writeRecord(r *http.Request) (string, error) {
	request, game, err := readGame(r)
	if err != nil {
		return "", err
	}
	played := record.Record{Game: game, NamesRules: true, Players: request.Players, Started: time.Now()}
	if end := untilEnding(game); end.Winner() != cdc.NoColor {
		played.Result = fmt.Sprintf("%v wins (%v)", end.Winner(), end.Ending())
	} else if end.Ending() != cdc.Unfinished {
		played.Result = fmt.Sprintf("draw (%v)", end.Ending())
	}
	var text strings.Builder
	err = record.Write(&text, played)
	return text.String(), err
}

// start returns the start named "face-down", "deal", or as one of the ten boards.
func (s *server) start(r *http.Request) (string, error) {
	name := r.URL.Query().Get("board")
	switch name {
	case "face-down":
		return record.Diagram(cdc.Initial()), nil
	case "deal":
		return record.Diagram(deal.Random(s.nextSeed())), nil
	}
	bundled, err := boards.All()
	for _, board := range bundled {
		if board.Name == name {
			return record.Diagram(board.Position), nil
		}
	}
	return "", cmp.Or(err, error(missing(fmt.Sprintf("there is no board %q", name))))
}
