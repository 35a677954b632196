package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/solver"
	"darkchess/games/internal/program"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/printable"
	"darkchess/internal/protocol"
)

type solving struct {
	foursOnly bool
	limit     time.Duration
	folder    string
	inputs    []string
	solver    *solver.Solver
	// saved counts the trees of each id, so that none replaces another.
	saved map[string]int
}

func declareSolve(flags *flag.FlagSet) program.Action {
	s := solving{saved: map[string]int{}}
	flags.BoolVar(&s.foursOnly, "fours-only", false, "look only for a win by fours")
	flags.DurationVar(&s.limit, "time", 9*time.Second, "the `time` after which a search gives up")
	flags.StringVar(&s.folder, "trees", "", "save each win's solution tree in this `folder`")
	return func(paths []string, streams program.Streams) error {
		if s.limit <= 0 {
			return fmt.Errorf("--time is %v, but must be more than zero", s.limit)
		}
		if s.folder != "" {
			if err := output.Check(nil, output.File{Path: s.folder, Kind: output.Folder}); err != nil {
				return err
			}
		}
		s.solver, s.inputs = solver.New(), paths
		return program.AnswerLines(paths, streams, s.answer)
	}
}

func (s *solving) answer(line string) (string, error) {
	puzzle, err := solver.ParsePuzzle(line)
	if err != nil {
		return "", err
	}
	if err := s.checkOutput(puzzle); err != nil {
		return "", err
	}
	solve := s.solver.Solve
	if s.foursOnly {
		solve = s.solver.SolveByFours
	}
	answer := solve(puzzle.Board, puzzle.Attacker, protocol.Budget{Time: s.limit}.Start(0))
	text := printable.Text(puzzle.ID) + "\t" + string(answer.Verdict)
	if answer.Verdict != solver.Win {
		return text, nil
	}
	tree, moves := s.solver.Tree(answer)
	if err := tree.Check(); err != nil {
		return "", fmt.Errorf("the search claims a win that the checker refuses, which is a bug: %w", err)
	}
	tree.ID = puzzle.ID
	return text + "\t" + spell(moves), s.save(tree)
}

// nextPath returns the file for the next tree of an id, and its key in saved.
func (s *solving) nextPath(id string) (path, key string) {
	name := url.QueryEscape(id)
	if key = strings.ToLower(name); s.saved[key] > 0 {
		name += fmt.Sprintf("(%d)", s.saved[key]+1)
	}
	return filepath.Join(s.folder, name+".json"), key
}

// checkOutput lets a puzzle's tree replace only one of the same position.
func (s *solving) checkOutput(puzzle solver.Puzzle) error {
	if s.folder == "" {
		return nil
	}
	path, _ := s.nextPath(puzzle.ID)
	return output.Check(s.inputs, output.File{Path: path, Kind: output.Tree, Loss: func() string {
		var tree proof.Tree
		data, _ := os.ReadFile(path) // the check has just read it
		if json.Unmarshal(data, &tree) == nil && solves(tree, puzzle) {
			return ""
		}
		return "holds the tree of another position"
	}})
}

func solves(tree proof.Tree, puzzle solver.Puzzle) bool {
	var stones [2][]string
	for _, stone := range puzzle.Board.Stones() {
		stones[stone.Side] = append(stones[stone.Side], stone.Square.String())
	}
	same := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	return same(tree.Attacker, stones[puzzle.Attacker]) && same(tree.Defender, stones[1-puzzle.Attacker])
}

func (s *solving) save(tree *proof.Tree) error {
	if s.folder == "" {
		return nil
	}
	path, key := s.nextPath(tree.ID)
	s.saved[key]++
	data, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'))
}

func spell(moves []rules.Square) string { return strings.Trim(fmt.Sprint(moves), "[]") }
