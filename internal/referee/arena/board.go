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
	// Start takes the place of Position in a side game. It is never empty then: see [starts.Usual].
	Start string
}

// Text returns the position on one line.
func (b Board) Text() string {
	if b.Start != "" {
		return b.Start
	}
	return b.Position.String()
}

type boardJSON struct {
	Name     string `json:"name"`
	Position string `json:"position,omitempty"`
	Start    string `json:"start,omitempty"`
	// Hidden counts the face-down pieces, in the order KGMRNCPkgmrncp.
	Hidden [cdc.NumPieces]int `json:"hidden,omitzero"`
}

// MarshalJSON writes the position as text, beside its face-down counts.
func (b Board) MarshalJSON() ([]byte, error) {
	if b.Start != "" {
		return json.Marshal(boardJSON{Name: b.Name, Start: b.Start})
	}
	return json.Marshal(boardJSON{Name: b.Name, Position: b.Position.String(), Hidden: b.Position.Setup().Hidden})
}

// UnmarshalJSON is the inverse of [Board.MarshalJSON].
func (b *Board) UnmarshalJSON(data []byte) error {
	var stored boardJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if *b = (Board{Name: stored.Name, Start: stored.Start}); b.Start != "" {
		return nil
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
	b.Position, err = cdc.NewPosition(setup)
	return err
}
