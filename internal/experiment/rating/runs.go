package rating

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

// pool gathers the games of several runs.
type pool struct {
	games   Games
	roster  roster
	seen    map[playing]bool
	rules   map[string]bool
	game    string
	skipped struct{ repeats, mirrors, unpaired int }
}

// A playing is a game, wherever its journal was copied to. Under playout budgets
// bundled engines repeat a game exactly, so its time of day does not tell it from another.
type playing struct {
	players          [2]int
	id, board, rules string
	seed, deal       uint64
	started          int64
}

// Runs rates the players of some runs, given their folders or journals. For the anchor, see [Games.Rate].
func Runs(ctx context.Context, paths []string, anchor string) (summary.Summary, error) {
	p := pool{seen: map[playing]bool{}, rules: map[string]bool{}}
	result := summary.Summary{Kind: summary.KindRatings}
	for _, path := range paths {
		header, err := p.read(ctx, path)
		if err != nil {
			return result, err
		}
		result.Setup.Machine = cmp.Or(result.Setup.Machine, paired.Machine(header.Machine))
	}
	var err error
	if result.Ratings, err = p.games.Rate(p.roster.players(), anchor); err != nil {
		return result, err
	}
	result.Ratings.Runs, result.Ratings.Repeats, result.Ratings.Mirrors = len(paths), p.skipped.repeats, p.skipped.mirrors
	result.Ratings.Unpaired = p.skipped.unpaired
	result.Setup.Games, result.Setup.Boards = p.games.count, printable.Count(result.Ratings.Deals, "deal")
	result.Setup.Rules = strings.Join(slices.Sorted(maps.Keys(p.rules)), " and ")
	p.roster.describe(&result.Setup)
	return result, nil
}

func (p *pool) read(ctx context.Context, path string) (journal.Header, error) {
	reader, err := journal.NewReader(path)
	if err != nil {
		return journal.Header{}, err
	}
	defer reader.Close()
	reader.StopOn(ctx)
	results, err := reader.AllResults()
	if err != nil {
		return reader.Header, cmp.Or(ctx.Err(), err)
	}
	if reader.Header.Command == match.Command {
		results = p.wholePairs(results)
	}
	// Players are numbered as they come, which must not depend on the run's workers.
	slices.SortFunc(results, func(a, b arena.Result) int { return strings.Compare(a.Job.ID, b.Job.ID) })
	for _, result := range results {
		if err := p.add(reader.Header, result); err != nil {
			return reader.Header, fmt.Errorf("%s: %w", path, err)
		}
	}
	return reader.Header, nil
}

// wholePairs leaves out what an unfinished match leaves out of its own table.
func (p *pool) wholePairs(results []arena.Result) []arena.Result {
	games := map[int]int{}
	for _, result := range results {
		games[result.Job.Pair]++
	}
	whole := slices.DeleteFunc(results, func(result arena.Result) bool { return games[result.Job.Pair] < 2 })
	p.skipped.unpaired += len(results) - len(whole)
	return whole
}

func (p *pool) add(header journal.Header, result arena.Result) (err error) {
	job := result.Job
	if err := job.CheckKnown(); err != nil {
		return err
	}
	game := job.Variant().Traits().Name
	if p.game = cmp.Or(p.game, game); game != p.game {
		return fmt.Errorf("it has games of %s, which share no scale with those of %s", game, p.game)
	}
	key := playing{id: fmt.Sprint(job.Pair, job.First), board: job.Board.Text(), rules: job.Rules, seed: job.Seed, deal: job.Deal}
	for side, player := range job.Players {
		if key.players[side], err = p.roster.number(header.Engines, player, job.Limits); err != nil {
			return err
		}
	}
	if header.Engines.Timed(job) {
		key.started = result.Started.UnixNano()
	}
	switch {
	case key.players[0] == key.players[1]:
		p.skipped.mirrors++
	case p.seen[key]:
		p.skipped.repeats++
	default:
		p.seen[key], p.rules[job.Rules] = true, true
		p.games.Add(key.players, result)
	}
	return nil
}

// Sheet returns the table of what [Runs] found.
func Sheet(s summary.Summary) sheet.Sheet {
	table := Table(s.Ratings)
	if n := s.Ratings.Repeats; n > 0 {
		table.Notef("Left out: %s that came twice.", printable.Count(n, "game"))
	}
	if n := s.Ratings.Mirrors; n > 0 {
		table.Notef("Left out: %s of a player against itself.", printable.Count(n, "game"))
	}
	if n := s.Ratings.Unpaired; n > 0 {
		table.Notef("Left out: %s whose pair is incomplete.", printable.Count(n, "game"))
	}
	return sheet.Sheet{Conditions: []string{s.Conditions()}, Tables: []sheet.Table{table}, Played: s.Setup.Games}
}
