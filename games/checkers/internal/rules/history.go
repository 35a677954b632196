package rules

import "darkchess/games"

const (
	// repeatLimit is the course's rule: after this many positions in a row that have
	// all occurred before, the side with more pieces wins.
	repeatLimit = 10
	// quietLimit is the usual draw, after 40 moves each with no capture and no move of a
	// man. Without it, kings could wander for hours before they repeat.
	quietLimit = 80
)

// History is a position with those that led to it, which decide when a game ends.
type History struct{ plies []ply }

type ply struct {
	Position
	quiet, repeats int
}

// NewHistory starts a game.
func NewHistory(start Position) *History { return &History{[]ply{{Position: start}}} }

// Position returns the current position, which the next change overwrites.
func (h *History) Position() *Position { return &h.now().Position }

func (h *History) now() *ply { return &h.plies[len(h.plies)-1] }

// Make plays a legal move.
func (h *History) Make(m Move) {
	last := h.now()
	next := ply{Position: last.After(m)}
	if m.Captured == 0 && last.Kings&m.From != 0 {
		next.quiet = last.quiet + 1
	}
	for back := 4; back <= next.quiet && next.repeats == 0; back += 2 {
		if h.plies[len(h.plies)-back].Position == next.Position {
			next.repeats = last.repeats + 1
		}
	}
	h.plies = append(h.plies, next)
}

// Undo takes the last move back.
func (h *History) Undo() { h.plies = h.plies[:len(h.plies)-1] }

// Result says whether a rule has ended the game.
func (h *History) Result() games.Result {
	now := h.now()
	own, other := now.Pieces[now.Turn], now.Pieces[now.Turn.Other()]
	switch {
	case (own.Ahead(now.Turn)|(own&now.Kings).Ahead(now.Turn.Other()))&now.Empty() == 0 && now.Jumpers() == 0:
		return games.Result{Ending: "no-move", Value: -1}
	case other == 0:
		return games.Result{Ending: "no-move", Value: 1}
	case now.repeats >= repeatLimit:
		return games.Result{Ending: "repetition", Value: max(-1, min(1, own.Len()-other.Len()))}
	case now.quiet >= quietLimit:
		return games.Result{Ending: "quiet-limit"}
	}
	return games.Result{}
}
