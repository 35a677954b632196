package viewer

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"darkchess/games"
	"darkchess/games/connect4"
	"darkchess/internal/referee/arena"
)

// tossed is Connect 4 under another name, with a coin that is tossed before each move and decides nothing.
type tossed struct {
	games.State
	coin string
}

func (t *tossed) AwaitsChance() bool           { return t.coin == "" }
func (*tossed) Probability(games.Move) float64 { return 0.5 }
func (t *tossed) Diagram() string              { return t.State.Diagram() + "The coin shows " + t.coin + ".\n" }

func (t *tossed) ParseMove(text string) (games.Move, error) {
	if t.coin == "" {
		return games.Move(len(text)), nil
	}
	return t.State.ParseMove(text)
}

func (t *tossed) Play(move games.Move) {
	if t.coin == "" {
		t.coin = strings.Repeat("x", int(move))
		return
	}
	t.State.Play(move)
	t.coin = ""
}

func TestAGameOfChanceReplaysFromItsRecord(t *testing.T) {
	game := *connect4.Game()
	game.Name, game.Parse = "tossed", func(text string) (games.State, error) {
		state, err := connect4.Game().Parse(text)
		return &tossed{State: state}, err
	}
	record := "game: tossed\nstart: start\nchance: x\n\n  1. red   4 xx     0.013 s\n  2. black 5 xxx\n"
	view, err := readSideRecord(&game, record)
	check(t, err)
	var coins []string
	for _, step := range view.Steps {
		coins = append(coins, step.Diagram[strings.LastIndex(step.Diagram, " ")+1:])
	}
	if want := []string{"x.\n", "xx.\n", "xxx.\n"}; !reflect.DeepEqual(coins, want) || view.Steps[1].Seconds != 0.013 {
		t.Errorf("got %+v", view.Steps)
	}
	if _, err := readSideRecord(&game, strings.Replace(record, "5 xxx", "5", 1)); !strings.Contains(fmt.Sprint(err), "ply 2: \"5\" lacks its outcome") {
		t.Errorf("got %v", err)
	}
	played := arena.Game{Result: arena.Result{Job: arena.Job{Rules: game.Name, Board: arena.Board{Start: "start"}}}}
	if _, err := new(server).replayPlayed(nil, played); !strings.Contains(fmt.Sprint(err), `does not know the game "tossed"`) {
		t.Errorf("got %v", err)
	}
}
