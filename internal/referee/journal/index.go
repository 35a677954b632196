package journal

import "darkchess/internal/referee/arena"

// Key tells a run's games apart without their boards, which may be slow to deal or gone from the disk.
type Key struct {
	Group string
	Pair  int
	First arena.Side
}

// Index returns each result under its key.
func Index(results []arena.Result) map[Key]*arena.Result {
	index := make(map[Key]*arena.Result, len(results))
	for i := range results {
		job := &results[i].Job
		index[Key{job.Group, job.Pair, job.First}] = &results[i]
	}
	return index
}

// AllResults is [Reader.Results] for a caller that wants them all at once.
func (r *Reader) AllResults() (results []arena.Result, err error) {
	err = r.Results(func(result arena.Result) error {
		results = append(results, result)
		return nil
	})
	return results, err
}
