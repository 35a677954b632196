package record

import (
	"regexp"
	"strconv"
	"strings"

	"darkchess/cdc"
)

// maxPlies bounds the memory that a file can claim. The quiet limit ends every
// real game within 4,000 plies.
const maxPlies = 20_000

// history gathers the plies, each with its line.
type history struct {
	plies []cdc.Ply
	lines []int
	// numbered is the last of the numbers "1.", "2.", ... between the plies.
	numbered int
	// numberedAt is how many plies came before that number.
	numberedAt int
}

var (
	plyLine   = regexp.MustCompile(`^(?:\d+\. *)?[a-zA-Z]\d+(?:\(|[-x ][a-zA-Z]\d)`)
	plyNumber = regexp.MustCompile(`^(\d+)\.`)
	// bareNumber ends the plies of a game whose connection broke.
	bareNumber = regexp.MustCompile(`^\d+\.$`)
)

// add reads a line such as "2. a8(M) a8-b8".
func (h *history) add(l line) error {
	for _, word := range strings.FieldsFunc(l.text, isSeparator) {
		if match := plyNumber.FindStringSubmatch(word); match != nil {
			// A lost line can leave plies that are legal, but of another game.
			if h.numbered++; match[1] != strconv.Itoa(h.numbered) {
				return errorAt(l.number, "the plies are numbered %s here, want %d: is a line missing?", match[1], h.numbered)
			}
			if h.numbered > 1 && h.numberedAt == len(h.plies) {
				return errorAt(l.number, "number %d has no ply before this one", h.numbered-1)
			}
			h.numberedAt = len(h.plies)
			if word = word[len(match[0]):]; word == "" {
				continue
			}
		}
		ply, err := cdc.ParsePly(strings.Map(pieceLetter, word))
		if err != nil {
			return errorAt(l.number, "%w", err)
		}
		if len(h.plies) == maxPlies {
			return errorAt(l.number, "more than %d plies", maxPlies)
		}
		h.plies, h.lines = append(h.plies, ply), append(h.lines, l.number)
	}
	return nil
}

// pieceLetter turns a piece's Chinese name into its letter.
func pieceLetter(r rune) rune {
	if piece, ok := pieceOf(r); ok && piece.FaceUp() {
		return rune(piece.String()[0])
	}
	return r
}

func (h *history) replay(start cdc.Position, rules cdc.Rules) (*cdc.Game, error) {
	// The course's files name the colour that the first flip went on to decide.
	if len(h.plies) > 0 && start == cdc.Initial().WithTurn(h.plies[0].Revealed.Color()) {
		start = cdc.Initial()
	}
	game := cdc.NewGame(start, rules)
	for i, ply := range h.plies {
		if err := game.Play(ply); err != nil {
			return nil, errorAt(h.lines[i], "%w", err)
		}
	}
	return game, nil
}
