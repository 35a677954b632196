// Package outcome gives the tables of any kind of run from its journal, by the
// code that the run's own command prints them with.
package outcome

import (
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/study"
	"darkchess/internal/experiment/tournament"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
)

// Of takes a journal's results in any order. The run may be unfinished. It
// starts no program and opens no file.
func Of(header journal.Header, results []arena.Result) (sheet.Sheet, error) {
	if len(results) > 0 {
		if err := results[0].Job.CheckKnown(); err != nil {
			return sheet.Sheet{}, err
		}
	}
	switch header.Command {
	case match.Command:
		return sheetOf(match.Read(header, results))
	case tournament.Command:
		return sheetOf(tournament.Read(header, results))
	}
	return study.Read(header, results)
}

// Read is [Of] for a journal whose games are yet to be read.
func Read(reader *journal.Reader) (sheet.Sheet, error) {
	results, err := reader.AllResults()
	if err != nil {
		return sheet.Sheet{}, err
	}
	return Of(reader.Header, results)
}

func sheetOf(report interface{ Sheet() sheet.Sheet }, err error) (sheet.Sheet, error) {
	if err != nil {
		return sheet.Sheet{}, err
	}
	return report.Sheet(), nil
}
