package protocol

import "darkchess/cdc"

// Ponderer is a [Player] that can think in the opponent's time.
type Ponderer interface {
	// Ponders reports whether it is to do so.
	Ponders() bool
	// Ponder follows the player's own ply, in a game that goes on. It returns soon after cancel is closed, or sooner.
	Ponder(game *cdc.Game, cancel <-chan struct{})
}

// Pondering runs a [Ponderer] in the background. Its zero value is idle.
type Pondering struct{ cancel, done chan struct{} }

// Start does nothing unless the player ponders and the game goes on. The
// player must be left alone until [Pondering.Stop], but the game need not be.
func (p *Pondering) Start(player Player, game *cdc.Game) {
	p.Stop()
	ponderer, can := player.(Ponderer)
	if !can || !ponderer.Ponders() || game.Ending() != cdc.Unfinished {
		return
	}
	p.cancel, p.done, game = make(chan struct{}), make(chan struct{}), game.Clone()
	go func() {
		defer close(p.done)
		ponderer.Ponder(game, p.cancel)
	}()
}

// Stop returns once the player is idle.
func (p *Pondering) Stop() {
	if p.cancel != nil {
		close(p.cancel)
		<-p.done
		*p = Pondering{}
	}
}
