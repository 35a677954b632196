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
	p.NewGame()
	return p, nil
}

// NewGame forgets the last game and restarts the random numbers.
func (p *Player) NewGame() {
	source := p.generator.New(p.options.Seed)
	p.random = prng.NewStream(source)
	p.walk = walk{runner: playout.NewRunner(source), wary: !p.options.RulesKnown}
}

// Choose returns a move in a game whose side to move has one, and logs it.
func (p *Player) Choose(game *cdc.Game, allowance time.Duration) cdc.Move {
	result, err := p.Analyze(game, allowance)
	if err != nil {
		move := chooseUnsearched(game.Position(), p.random)
		p.options.Report(0, 0, []cdc.Move{move})
		return move
	}
	p.options.Report(result.Candidates[0].Mean, result.Playouts, result.Line)
	return result.Line[0]
}

// Analyze searches a face-up position. Values are the baseline's (see
// [playout.Value]) divided by their maximum, so they run from -1 to 1.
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
	return p.search.Run(&p.walk, enough)
}

// followGame moves the tree's root along the plies played since the last search.
func (p *Player) followGame(game *cdc.Game) {
	last := p.walk.game
	if !p.settings.Reuse || last == nil || !continues(game, last) {
		p.search.Reset(p.random)
		return
	}
	for i := last.Len(); i < game.Len(); i++ {
		p.search.Advance(game.Ply(i).Move)
	}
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
