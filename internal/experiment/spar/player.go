// Package spar plays the quick games that the networks learn from. Searches end by
// counts, and never by a clock, so a game is the same on any machine.
//
//	player.go    a small alpha-beta search
//	itself.go    its games against itself
//	duel.go      its games against other weights
//	baseline.go  games against a model of the baseline
package spar

import (
	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
)

// Player plays by NegaScout.
type Player struct {
	nodes  int
	state  *gamestate.State
	search *negascout.Search
}

// NewPlayer returns one that searches about so many nodes for a ply. tables may be nil.
func NewPlayer(evaluator *eval.Evaluator, tables *endgame.Tables, nodes int) *Player {
	const bytesPerNode = 64 // the hash table is cleared for every game, so it should be no larger than needed
	config := negascout.Long()
	config.TableKB = min(config.TableKB, 64+nodes/(1<<10/bytesPerNode))
	state := gamestate.New(evaluator, tables)
	return &Player{nodes: nodes, state: state, search: negascout.New(state, config)}
}

// Move returns the search's move.
func (p *Player) Move(game *cdc.Game) cdc.Move { return p.choose(game).Move }

// choose plays for an ordinary match score, so that both sides have the same goal.
func (p *Player) choose(game *cdc.Game) negascout.Choice {
	p.state.Begin(game)
	p.search.Begin(negascout.Goal{Side: p.state.Board().Turn, DrawPoints: 0.5})
	return p.think()
}

func (p *Player) think() negascout.Choice {
	return p.search.Choose(negascout.Limits{
		Interruptible: true,
		Enough:        func(nodes int) bool { return nodes >= p.nodes },
		Deepened:      func(negascout.Choice) bool { return float64(p.search.Nodes()) >= lastStart*float64(p.nodes) },
	})
}

// lastStart is the share of a ply's nodes after which no depth is begun. It would seldom get past its first move.
const lastStart = 0.7

// MustPlay plays a ply that a search has chosen, and so is legal.
func MustPlay(game *cdc.Game, ply cdc.Ply) {
	if err := game.Play(ply); err != nil {
		panic("spar: the search chose an illegal move: " + err.Error())
	}
}
