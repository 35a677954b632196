package tournament

import (
	"fmt"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// Read reports on the tournament in a journal, which may be unfinished or still running.
func Read(header journal.Header, results []arena.Result) (*Report, error) {
	var s settings
	if err := header.DecodeSettings(&s); err != nil {
		return nil, err
	}
	if s.Players != len(header.Engines) {
		return nil, fmt.Errorf("the journal names %d engines for a field of %d", len(header.Engines), s.Players)
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	played := journal.Index(results)
	report := newReport(header.Engines, s)
	for counted := -1; counted < report.Games; report.Progress = s.Progress(report.results) {
		counted = report.Games
		for _, game := range report.Pending {
			if result, found := played[game.key()]; found {
				report.count(game, *result)
			}
		}
	}
	return report, nil
}
