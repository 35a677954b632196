package study

import (
	"context"
	"errors"
	"maps"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

// errUnplayed stops a study that is read from a journal at the first game that it lacks.
var errUnplayed = errors.New("the game is not played yet")

// Read returns the tables of the study in a journal, which may be unfinished or
// still running. It takes the study's course again, and plays nothing.
func Read(header journal.Header, results []arena.Result) (sheet.Sheet, error) {
	s, err := fromJournal(header, results)
	if err != nil {
		return sheet.Sheet{}, err
	}
	result, err := s.summarise(context.Background())
	tables := Sheet(result)
	tables.Played, tables.Planned, tables.Unfinished = len(results), s.experiment.games(), errors.Is(err, errUnplayed)
	if tables.Unfinished {
		err = nil
	}
	return tables, err
}

func fromJournal(header journal.Header, results []arena.Result) (*Study, error) {
	var stored settings
	if err := header.DecodeSettings(&stored); err != nil {
		return nil, err
	}
	if len(header.Engines) != 2 || stored.Games < 0 || stored.Confirm < 0 || stored.Generators.TimedGames < 0 {
		return nil, errors.New("the journal's header describes no study")
	}
	spec := stored.Spec
	spec.Preset, spec.Fixed, spec.Vary, spec.Games = stored.Preset, stored.Fixed, stored.Vary, stored.Games
	spec.Kind, spec.Seed = summary.Kind(header.Command), header.Seed
	spec.Agent, spec.Opponent = header.Engines[arena.A].Command, header.Engines[arena.B].Command
	if spec.Kind == summary.KindSPRT { // the header has the first limit of a test that was extended
		for _, result := range results {
			spec.Games = max(spec.Games, 2*min(result.Job.Pair+1, maxGames/2))
		}
	}
	s := blank(spec)
	s.spec.Variant, s.header, s.engines, s.recorded = arena.VariantOf(stored.Rules), header, header.Engines, journal.Index(results)
	if s.defaults = header.Defaults; s.defaults == nil && s.studiesAgent() && spec.Preset != "classic" {
		s.defaults = firstDefaults
	}
	if stored.BoardDigest != paired.Digest(nil) {
		s.spec.Boards, s.boards = []string{"the journal's"}, boardsIn(results)
	}
	if err := s.loadSettings(); err != nil {
		return nil, err
	}
	s.noteGames(s.boards)
	return s, s.design()
}

func isFaceDown(board arena.Board) bool { return board.Position.Bitboard(cdc.FaceDown) != 0 }

// boardsIn returns the different boards of some games, in no order.
func boardsIn(results []arena.Result) []arena.Board {
	boards := map[string]arena.Board{}
	for _, result := range results {
		boards[result.Job.Board.Name] = result.Job.Board
	}
	return slices.Collect(maps.Values(boards))
}

// recall is [Study.visit] for a study that is read from a journal.
func (s *Study) recall(r round, visit func(arena.Result) error) error {
	for pair := r.first; pair < r.first+r.pairs; pair++ {
		// Only a deal that every setting has finished can compare them.
		var deal []*arena.Result
		for _, pairing := range r.pairings {
			for _, first := range []arena.Side{arena.A, arena.B} {
				deal = append(deal, s.recorded[journal.Key{Group: pairing.Group, Pair: pair, First: first}])
			}
		}
		if slices.Contains(deal, nil) {
			return errUnplayed
		}
		for _, result := range deal {
			if err := visit(*result); err != nil {
				return err
			}
		}
	}
	return nil
}

// hasPlayed reports whether a study that is read from a journal has a game of a setting.
func (s *Study) hasPlayed(label string) bool {
	for key := range s.recorded {
		if key.Group == label {
			return true
		}
	}
	return false
}
