package postmortem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// Case is one side of one game.
type Case struct {
	// ID names the game, and Player is who the totals are for.
	ID, Player string
	Game       *cdc.Game
	Side       cdc.Color
	// Winner and Score are the referee's, who may have ended the game early.
	Winner cdc.Color
	Score  float64
	// Forfeited says that this side lost by a fault, and Unfinished that the game has no result.
	Forfeited, Unfinished bool
}

// Sides says whose plies are examined. Empty means A, or both where there is no one side A.
type Sides string

// ParseSides reads a user's choice.
func ParseSides(text string) (Sides, error) {
	sides := Sides(strings.ToLower(text))
	if !slices.Contains([]Sides{"", "a", "b", "red", "black", "both"}, sides) {
		return "", fmt.Errorf("%q is not a side: want a, b, red, black or both", text)
	}
	return sides, nil
}

func (s Sides) include(name string) bool { return s == "both" || strings.EqualFold(string(s), name) }

// ReadRun calls visit with the chosen sides of each game in a journal.
func ReadRun(reader *journal.Reader, sides Sides, visit func(Case) error) error {
	tournament := reader.Header.Command == "tournament"
	if tournament {
		sides = cmp.Or(sides, "both")
	}
	sides = cmp.Or(sides, "a")
	return reader.Games(func(played arena.Game) error {
		read, err := played.ChessRecord()
		for side, letter := range []string{arena.A: "A", arena.B: "B"} {
			if err != nil || !sides.include(letter) && !sides.include(played.ColorOf(arena.Side(side)).String()) {
				continue
			}
			c := caseOf(played.Result, arena.Side(side), read.Game)
			if c.Player = letter; tournament {
				c.Player = played.Job.Players[side].Engine
			} else if played.Job.Group != "" {
				c.Player += " (" + played.Job.Group + ")"
			}
			err = visit(c)
		}
		return err
	})
}

func caseOf(result arena.Result, side arena.Side, game *cdc.Game) Case {
	c := Case{
		ID: result.Job.ID, Game: game, Side: result.ColorOf(side), Winner: cdc.NoColor, Score: result.Scores[side],
		Forfeited: result.Forfeit != nil && result.Forfeit.Side == side,
	}
	if result.Winner != arena.Nobody {
		c.Winner = result.ColorOf(result.Winner)
	}
	return c
}

// ReadRecord calls visit with the chosen sides of a record. The result comes from the plies alone.
func ReadRecord(name string, read record.Record, sides Sides, visit func(Case) error) error {
	game := read.Game
	switch {
	case sides == "a" || sides == "b":
		return fmt.Errorf("%s is a record, whose sides are red and black, not a and b", name)
	case game.Len() == 0:
		return fmt.Errorf("%s has no plies: \"experiments analyze\" examines a board", name)
	}
	first := record.FirstMover(game)
	for i, side := range []cdc.Color{first, first.Opponent()} {
		if !cmp.Or(sides, "both").include(side.String()) {
			continue
		}
		err := visit(Case{
			ID: name, Player: cmp.Or(read.Players[i], side.String()), Game: game, Side: side,
			Winner: game.Winner(), Score: game.Score(side), Unfinished: game.Ending() == cdc.Unfinished,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
