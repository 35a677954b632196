package arena

import (
	"fmt"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
)

// Replay plays the plies of a game of dark chess again, under the job's rules.
func (g Game) Replay() (*cdc.Game, error) {
	if side := g.Job.SideGame(); side != nil {
		return nil, fmt.Errorf("this is for dark chess only, and game %q is %s", g.Job.ID, side.Name)
	}
	rules, err := cdc.ParseRules(g.Job.Rules)
	if err != nil {
		return nil, err
	}
	game := cdc.NewGame(g.Job.Board.Position, rules)
	return game, g.eachMove(func(text string) error {
		ply, err := cdc.ParsePly(text)
		if err != nil {
			return err
		}
		return game.Play(ply)
	})
}

// ReplaySideGame is [Game.Replay] for a job that has a [Job.SideGame].
func (g Game) ReplaySideGame() (games.State, error) {
	state, err := catalog.Parse(g.Job.SideGame(), g.Job.Board.Start)
	if err != nil {
		return nil, fmt.Errorf("game %q: %w", g.Job.ID, err)
	}
	return state, g.eachMove(func(text string) error {
		move, err := state.ParseMove(text)
		if err == nil {
			state.Play(move)
		}
		return err
	})
}

// Verify checks that the plies of any game are legal.
func (g Game) Verify() (err error) {
	if g.Job.SideGame() != nil {
		_, err = g.ReplaySideGame()
	} else {
		_, err = g.Replay()
	}
	return err
}

func (g Game) eachMove(play func(text string) error) error {
	for i, ply := range g.Plies {
		if err := play(ply.Move); err != nil {
			return fmt.Errorf("game %q, ply %d: %w", g.Job.ID, i+1, err)
		}
	}
	return nil
}
