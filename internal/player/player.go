// Package player is the agent: it joins the tree search to Chinese Dark Chess.
package player

import (
	"errors"
	"time"

	"darkchess/cdc"
	"darkchess/internal/engine"
	"darkchess/internal/playout"
	"darkchess/internal/prng"
	"darkchess/mcts"
)

// Player chooses moves by Monte-Carlo tree search.
type Player struct {
	settings  Settings
	options   engine.Options
	generator prng.Generator

	search *mcts.Search[cdc.Move]
	random *prng.Stream
	walk   walk // its game is the one last searched, or nil
	// guided is the same walk with knowledge, or nil without the evaluation.
	guided *guidedWalk
}

// New returns a player that is ready for a game.
func New(settings Settings, options engine.Options) (*Player, error) {
	generator, err := prng.Lookup(settings.Generator)
	if err != nil {
		return nil, err
	}
	settings.Search.Memory = int64(settings.MemoryMB) << 20
	p := &Player{settings: settings, options: options, generator: generator}
	p.search = mcts.New[cdc.Move](settings.Search, nil)
	if settings.Knowledge.Evaluation {
		if p.guided, err = newGuidedWalk(&p.walk, settings.Knowledge, options.Log); err != nil {
			return nil, err
		}
	}
	p.NewGame()
	return p, nil
}

// NewGame forgets the last game and restarts the random numbers.
func (p *Player) NewGame() {
	source := p.generator.New(p.options.Seed)
	p.random = prng.NewStream(source)
	p.walk = walk{runner: playout.NewRunner(source), wary: !p.options.RulesKnown, worth: baselineWorth}
	if p.guided != nil {
		p.guided.newGame(p.random)
	}
}

// Edition names the files that the player plays by, since they change its moves
// as another version would. It is empty if there are none.
func (p *Player) Edition() string {
	if p.guided == nil {
		return ""
	}
	return p.guided.edition
}

// Choose returns a move in a game whose side to move has one, and logs it.
func (p *Player) Choose(game *cdc.Game, allowance time.Duration) cdc.Move {
	result, err := p.Analyze(game, allowance)
	if err != nil {
		move := chooseUnsearched(game.Position(), p.random)
		p.options.Report(0, 0, []cdc.Move{move})
		return move
	}
	p.options.Report(result.Candidates[0].Value, result.Playouts, result.Line)
	return result.Line[0]
}

// Analyze searches a face-up position. Values run from -1 to 1. With the
// evaluation they follow the mover's expected points (see [negascout.Goal]), and
// without it they are the baseline's (see [playout.Value]).
func (p *Player) Analyze(game *cdc.Game, allowance time.Duration) (mcts.Result[cdc.Move], error) {
	enough := p.options.Budget.Start(allowance)
	position := game.Position()
	if position.Bitboard(cdc.FaceDown) != 0 {
		return mcts.Result[cdc.Move]{}, errors.New("the search needs every piece face up")
	}
	if len(position.AppendMoves(nil)) == 1 {
		enough = func(int) bool { return true }
	}
	p.followGame(game)
	p.walk.begin(game)
	if p.guided == nil {
		return p.search.Run(&p.walk, enough)
	}
	p.guided.begin()
	p.guided.prepareTables(p.options.Budget, allowance)
	won := p.guided.restrictRoot()
	if p.guided.rootMoves != nil {
		p.search.Reset(p.random) // the kept root has every move
	}
	return p.search.Run(p.guided, func(playouts int) bool {
		work := playouts + p.guided.tactics.Nodes()/nodesPerPlayout
		return enough(work) || won && work >= playoutsWhenWon
	})
}

const (
	// nodesPerPlayout positions of the tactical search take about as long as a
	// whole random game, so a budget of playouts charges them as one. It then
	// buys about the same time under any settings.
	nodesPerPlayout = 6
	// playoutsWhenWon are enough to choose among moves that the tables say all win.
	playoutsWhenWon = 10_000
)

// followGame moves the tree's root along the plies played since the last search.
func (p *Player) followGame(game *cdc.Game) {
	last := p.walk.game
	if !p.settings.Reuse || last == nil || !continues(game, last) || p.outdatesTree(game, last) {
		p.search.Reset(p.random)
		return
	}
	for i := last.Len(); i < game.Len(); i++ {
		p.search.Advance(game.Ply(i).Move)
	}
}

// outdatesTree reports whether the kept tree's guesses and proofs would mislead:
// they are for one side's points, and may rest on a draw that the referee let pass.
func (p *Player) outdatesTree(game, last *cdc.Game) bool {
	if p.guided == nil && !p.settings.Search.Solver.On {
		return false
	}
	return (game.Len()-last.Len())%2 == 1 || game.Ending() != cdc.Unfinished || p.walk.wary && hasRecurred(game, last.Len(), 3)
}

// hasRecurred reports whether, after some plies, a position reached a number of occurrences.
func hasRecurred(game *cdc.Game, plies, occurrences int) bool {
	for game = game.Clone(); game.Len() > plies; game.Undo() {
		if game.Occurrences() >= occurrences {
			return true
		}
	}
	return false
}

func continues(game, earlier *cdc.Game) bool {
	if game.Len() < earlier.Len() {
		return false
	}
	for i := range earlier.Len() + 1 {
		if game.PositionAt(i) != earlier.PositionAt(i) {
			return false
		}
	}
	return true
}
