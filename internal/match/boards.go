package match

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"darkchess/boards"
	"darkchess/cdc"
	"darkchess/internal/arena"
	"darkchess/internal/deal"
	"darkchess/internal/material"
	"darkchess/internal/prng"
	"darkchess/internal/record"
)

// MaxPairs bounds a fixed list of pairs, so that a mistyped count is refused
// and does not exhaust the memory.
const MaxPairs = 1_000_000

// BoardSet says where start positions come from: files, deals, or, if it
// names neither, the ten bundled boards.
type BoardSet struct {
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
		return readBoards(s.Paths)
	}
	return bundledBoards()
}

// Describe says what the n boards are, naming no path.
func (s BoardSet) Describe(n int) string {
	switch {
	case s.Deals > 0 && s.FaceDown:
		return count(n, "face-down deal")
	case s.Deals > 0 && s.Sparse:
		return count(n, "sparse deal")
	case s.Deals > 0:
		return count(n, "random deal")
	case len(s.Paths) > 0:
		return count(n, "supplied board")
	}
	return "the ten bundled boards"
}

// Deal returns the index-th random board of the set's seed, counted from zero. Later
// indexes give fresh deals to confirm a result on.
func (s BoardSet) Deal(index int) arena.Board {
	dealer := deal.Random
	if s.Sparse {
		dealer = deal.Sparse
	}
	if s.FaceDown { // the job holds the secret
		dealer = func(uint64) cdc.Position { return cdc.Initial() }
	}
	position := dealer(prng.Derive(prng.Derive(s.Seed, dealSeeds), uint64(index)))
	return arena.Board{Name: fmt.Sprintf("deal-%d", index+1), Position: position}
}

// Digest identifies a list of boards in a journal's settings, by names and positions.
func Digest(list []arena.Board) string {
	hash := sha256.New()
	for _, board := range list {
		fmt.Fprintf(hash, "%q %v %v\n", board.Name, board.Position, material.HiddenIn(board.Position))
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

func readBoards(paths []string) ([]arena.Board, error) {
	var list []arena.Board
	taken := map[string]bool{}
	for _, path := range paths {
		files, err := boardFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			board, err := readBoard(file)
			if err != nil {
				return nil, err
			}
			for n, stem := 2, board.Name; taken[board.Name]; n++ {
				board.Name = fmt.Sprintf("%s (%d)", stem, n)
			}
			taken[board.Name] = true
			list = append(list, board)
		}
	}
	return list, nil
}

func readBoard(path string) (arena.Board, error) {
	// Draw rules do not matter: a game starts from the position, with no history.
	read, err := record.ReadFile(path, cdc.HW2)
	if err != nil {
		return arena.Board{}, err
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	board := arena.Board{Name: strings.ToValidUTF8(name, "\uFFFD"), Position: read.Game.Position()}
	if !board.Position.CanMove() {
		return board, fmt.Errorf("%s: %v has no move, so the game is over already", path, board.Position.Turn())
	}
	return board, nil
}

// boardFiles returns a file itself, or a folder's files in the order of their
// names, leaving out hidden ones and those that are plainly not boards.
func boardFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && !notBoard.MatchString(name) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s holds no board files", path)
	}
	// Numeric order puts 2.txt before 10.txt.
	collate.New(language.Und, collate.Numeric).SortStrings(files)
	return files, nil
}

var notBoard = regexp.MustCompile(`^\.|^readme|~$|\.(md|go|pdf|png|zip|ini|db)$`)
