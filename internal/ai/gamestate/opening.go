package gamestate

import (
	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// Mover returns the colour that a search takes the side to move to have. The
// first flip gives its player the colour that it shows, and the colours are alike,
// so a search assumes one and looks only at its pieces.
func Mover(position cdc.Position) cdc.Color {
	switch {
	case position.Turn() != cdc.NoColor:
		return position.Turn()
	case position.Material(cdc.Red) > 0:
		return cdc.Red
	}
	return cdc.Black
}

// Revealable returns the pieces that a search lets a flip show, each as likely
// as any other: see [Mover].
func Revealable(position cdc.Position) material.Set {
	if position.Turn() == cdc.NoColor {
		return material.HiddenIn(position).Side(Mover(position))
	}
	return material.HiddenIn(position)
}
