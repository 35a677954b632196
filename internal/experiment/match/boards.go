package match

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
	"darkchess/internal/referee/arena"
)

// MaxPairs bounds a fixed list of pairs, so that a mistyped count is refused
// and does not exhaust the memory.
const MaxPairs = 1_000_000

// BoardSet says where start positions come from: files, deals, or, if it
// names neither, the ten bundled boards, or a side game's usual start.
type BoardSet struct {
	// Game is nil for dark chess.
	Game *games.Game
	// Paths are board files and folders of them.
	Paths []string
	// Deals is a number of random deals, made from Seed.
	Deals int
	Seed  uint64
	// Sparse takes pieces out of the deals.
	Sparse bool
	// FaceDown makes each deal the start of the whole game.
	FaceDown bool
}

// Load returns the boards, all of them playable and with different names.
func (s BoardSet) Load() ([]arena.Board, error) {
	switch {
	case s.Deals < 0 || s.Deals > MaxPairs:
		return nil, fmt.Errorf("cannot play %d deals: the range is 1 to %d", s.Deals, MaxPairs)
	case s.Deals > 0 && len(s.Paths) > 0:
		return nil, errors.New("give either boards or deals, not both")
	case s.Game != nil && (s.Sparse || s.FaceDown):
		return nil, fmt.Errorf("only dark chess has sparse and face-down deals, not %s", s.Game.Name)
	case s.Sparse && s.Deals == 0:
		return nil, errors.New("only deals can be sparse, not boards")
	case s.FaceDown && (s.Deals == 0 || s.Sparse):
		return nil, errors.New("only full deals can be turned face down; a board file says itself which pieces are")
	case s.Deals > 0:
		list := make([]arena.Board, s.Deals)
		for i := range list {
			list[i] = s.Deal(i)
		}
		return list, nil
	case len(s.Paths) > 0:
		return s.readBoards()
	case s.Game != nil:
		return []arena.Board{{Name: catalog.UsualStart, Start: catalog.UsualStart}}, nil
	}
	return bundledBoards()
}

// Describe says what the n boards are, naming no path.
func (s BoardSet) Describe(n int) string {
	switch {
	case s.Deals > 0 && s.Game != nil:
		return count(n, "random opening")
	case s.Deals > 0 && s.FaceDown:
		return count(n, "face-down deal")
	case s.Deals > 0 && s.Sparse:
		return count(n, "sparse deal")
	case s.Deals > 0:
		return count(n, "random deal")
	case len(s.Paths) > 0:
		return count(n, "supplied board")
	case s.Game != nil:
		return "the usual start"
	}
	return "the ten bundled boards"
}

// Deal returns the index-th random board of the set's seed, counted from zero. Later
// indexes give fresh deals to confirm a result on.
func (s BoardSet) Deal(index int) arena.Board {
	seed := prng.Derive(prng.Derive(s.Seed, dealSeeds), uint64(index))
	if s.Game != nil {
		return arena.Board{Name: fmt.Sprintf("opening-%d", index+1), Start: s.Game.Opening(prng.Seeded(seed).IntN).String()}
	}
	dealer := deal.Random
	if s.Sparse {
		dealer = deal.Sparse
	}
	if s.FaceDown { // the job holds the secret
		dealer = func(uint64) cdc.Position { return cdc.Initial() }
	}
	return arena.Board{Name: fmt.Sprintf("deal-%d", index+1), Position: dealer(seed)}
}

// Digest identifies a list of boards in a journal's settings, by names and positions.
func Digest(list []arena.Board) string {
	hash := sha256.New()
	for _, board := range list {
		fmt.Fprintf(hash, "%q %v %v\n", board.Name, board.Text(), material.HiddenIn(board.Position))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

func bundledBoards() ([]arena.Board, error) {
	bundled, err := boards.All()
	list := make([]arena.Board, len(bundled))
	for i, board := range bundled {
		list[i] = arena.Board{Name: board.Name, Position: board.Position}
	}
	return list, err
}
