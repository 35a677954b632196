package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/solver"
	"darkchess/games/internal/program"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/printable"
	"darkchess/internal/protocol"
)

type solving struct {
	foursOnly bool
	limit     time.Duration
	folder    string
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
		s.solver = solver.New()
		return program.AnswerLines(paths, streams, s.answer)
	}
}

func (s *solving) answer(line string) (string, error) {
	puzzle, err := solver.ParsePuzzle(line)
	if err != nil {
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

func (s *solving) save(tree *proof.Tree) error {
	if s.folder == "" {
		return nil
	}
	name := url.QueryEscape(tree.ID)
	if s.saved[strings.ToLower(name)]++; s.saved[strings.ToLower(name)] > 1 {
		name += fmt.Sprintf("(%d)", s.saved[strings.ToLower(name)])
	}
	data, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(s.folder, name+".json"), append(data, '\n'))
}

func spell(moves []rules.Square) string { return strings.Trim(fmt.Sprint(moves), "[]") }
