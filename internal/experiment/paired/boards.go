package paired

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"darkchess/internal/base/printable"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
	"darkchess/internal/referee/arena"
)

// MaxPairs bounds a fixed list of pairs, so that a mistyped count is refused
// and does not exhaust the memory.
const MaxPairs = 1_000_000

// BoardSet says where start positions come from: files, deals, or, if it
// names neither, the game's usual boards.
type BoardSet struct {
	Variant arena.Variant
	// Paths are board files and folders of them.
	Paths []string
	// Deals is a number of random deals, made from Seed.
	Deals int
	Seed  uint64
	// Sparse takes pieces out of the deals.
	Sparse bool
	// FaceDown makes each deal the start of the whole game.
	FaceDown bool
	// Contested keeps to deals whose result is in doubt.
	Contested bool
	// Notes is told of a folder's files that are skipped. The default is standard error.
	Notes io.Writer
}

// Load returns the boards, all of them playable and with different names.
func (s BoardSet) Load() ([]arena.Board, error) {
	switch {
	case s.Deals < 0 || s.Deals > MaxPairs:
		return nil, fmt.Errorf("cannot play %d deals: the range is 1 to %d", s.Deals, MaxPairs)
	case s.Deals > 0 && len(s.Paths) > 0:
		return nil, errors.New("give either boards or deals, not both")
	case s.Contested && (s.Sparse || s.FaceDown):
		return nil, errors.New("contested deals are full and face up, so they cannot be sparse or face down")
	case s.Contested && s.Deals == 0:
		return nil, errors.New("only deals can be contested, not boards")
	case s.dealer().Deal == nil:
		return nil, fmt.Errorf("%s has no %s deals", s.Variant.Traits().Name, s.kind())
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
	}
	return s.Variant.UsualBoards()
}

func (s BoardSet) kind() arena.DealKind {
	switch {
	case s.Contested:
		return arena.ContestedDeals
	case s.FaceDown:
		return arena.FaceDownDeals
	case s.Sparse:
		return arena.SparseDeals
	}
	return arena.RandomDeals
}

func (s BoardSet) dealer() arena.Dealer { return s.Variant.Traits().Dealers[s.kind()] }

// Describe says what the n boards are, naming no path.
func (s BoardSet) Describe(n int) string {
	switch {
	case s.Deals > 0:
		return printable.Count(n, fmt.Sprint(s.kind(), " ", s.dealer().Noun))
	case len(s.Paths) > 0:
		return printable.Count(n, "supplied board")
	}
	return s.Variant.Traits().Usual
}

// Deal returns the index-th random board of the set's seed, counted from zero. Later
// indexes give fresh deals to confirm a result on.
func (s BoardSet) Deal(index int) arena.Board {
	dealer := s.dealer()
	board := dealer.Deal(prng.Derive(prng.Derive(s.Seed, dealSeeds), uint64(index)))
	board.Name = fmt.Sprintf("%s-%d", dealer.Noun, index+1)
	return board
}

// Digest identifies a list of boards in a journal's settings, by names and positions.
func Digest(list []arena.Board) string {
	hash := sha256.New()
	for _, board := range list {
		fmt.Fprintf(hash, "%q %v %v\n", board.Name, board.Text(), material.HiddenIn(board.Position))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
