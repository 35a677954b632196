package arena

import (
	"encoding/json"
	"strings"

	"darkchess/cdc"
)

// Board is a named start position.
type Board struct {
	Name     string
	Position cdc.Position
}

type boardJSON struct {
	Name     string `json:"name"`
	Position string `json:"position"`
	// Hidden counts the face-down pieces, in the order KGMRNCPkgmrncp.
	Hidden [cdc.NumPieces]int `json:"hidden,omitzero"`
}

// MarshalJSON writes the position as text, beside its face-down counts.
func (b Board) MarshalJSON() ([]byte, error) {
	return json.Marshal(boardJSON{b.Name, b.Position.String(), b.Position.Setup().Hidden})
}

// UnmarshalJSON is the inverse of [Board.MarshalJSON].
func (b *Board) UnmarshalJSON(data []byte) error {
	var stored boardJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	// The text has no place for counts, so the face-down squares go in afterwards.
	position, err := cdc.ParsePosition(strings.ReplaceAll(stored.Position, cdc.FaceDown.String(), cdc.Empty.String()))
	if err != nil {
		return err
	}
	setup := position.Setup()
	setup.Hidden = stored.Hidden
	for i, letter := range stored.Position[:cdc.NumSquares] {
		if string(letter) == cdc.FaceDown.String() {
			setup.Squares[cdc.NewSquare(i%cdc.NumFiles, cdc.NumRanks-1-i/cdc.NumFiles)] = cdc.FaceDown
		}
	}
	b.Name = stored.Name
	b.Position, err = cdc.NewPosition(setup)
	return err
}
