package journal

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"darkchess/internal/referee/arena"
)

// Export is some runs that have been read through once, and found sound.
type Export struct {
	runs []exportedRun
	// varied names each side's parameters that are not the same in every game.
	varied [2][]string
}

// exportedRun is read from path, which is a temporary copy if the user named a pipe.
type exportedRun struct{ name, path string }

// NewExport takes runs' folders or journals. It refuses a damaged one before anything is written.
func NewExport(ctx context.Context, runs []string) (*Export, error) {
	e := &Export{}
	var (
		first  [2]map[string]string
		varied = [2]map[string]bool{{}, {}}
	)
	err := e.add(runs)
	if err == nil {
		err = e.Each(ctx, func(_ string, r *Reader) error {
			parameters := parametersIn(r.Header)
			return r.Results(func(result arena.Result) error {
				for side, player := range result.Job.Players {
					now := parameters(player)
					if first[side] == nil {
						first[side] = now
					}
					noteDifferences(varied[side], first[side], now)
					noteDifferences(varied[side], now, first[side])
				}
				return nil
			})
		})
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	for side, names := range varied {
		e.varied[side] = slices.Sorted(maps.Keys(names))
	}
	return e, nil
}

func noteDifferences(varied map[string]bool, one, other map[string]string) {
	for name, value := range one {
		if other[name] != value {
			varied[name] = true
		}
	}
}

func (e *Export) add(runs []string) error {
	var seen []os.FileInfo
	for _, name := range runs {
		run := exportedRun{name, name}
		info, err := os.Stat(fileOf(name))
		if err != nil {
			return fmt.Errorf("%s is no run: %w", name, err)
		}
		if at := slices.IndexFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }); at >= 0 {
			return fmt.Errorf("%s and %s are the same run, whose games would count twice", runs[at], name)
		}
		if !info.Mode().IsRegular() {
			if run.path, err = spool(name); err != nil {
				return err
			}
		}
		seen, e.runs = append(seen, info), append(e.runs, run)
	}
	return nil
}

// spool copies a pipe to a file, which can be read twice.
func spool(pipe string) (string, error) {
	from, err := os.Open(pipe)
	if err != nil {
		return "", err
	}
	defer from.Close() //nolint:errcheck // only read
	to, err := os.CreateTemp("", "darkchess-journal-")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(to, from)
	if err = errors.Join(err, to.Close()); err != nil {
		_ = os.Remove(to.Name())
	}
	return to.Name(), err
}

// Len returns the number of runs.
func (e *Export) Len() int { return len(e.runs) }

// Close removes any temporary files.
func (e *Export) Close() {
	for _, run := range e.runs {
		if run.path != run.name {
			_ = os.Remove(run.path)
		}
	}
}

// Each visits the runs in turn, under the names that they were given by.
func (e *Export) Each(ctx context.Context, visit func(run string, r *Reader) error) error {
	for _, run := range e.runs {
		r, err := NewReader(run.path)
		if err != nil {
			return err
		}
		r.StopOn(ctx)
		err = visit(run.name, r)
		if r.Close(); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

// parametersIn returns what gives the parameters of a run's players, with the budget among them.
func parametersIn(header Header) func(arena.Player) map[string]string {
	known := map[string]map[string]string{}
	return func(player arena.Player) map[string]string {
		key := fmt.Sprintf("%q %q %v", player.Engine, player.Flags, player.Budget)
		if known[key] == nil {
			e, _ := header.Engines.Lookup(player.Engine) // an unknown one has the player's flags alone
			known[key] = e.Parameters(player.Flags)
			if budget := e.Budget(player.Budget); budget.Count() > 0 {
				name, count := budget.Flag()
				known[key][name] = count
			} else if budget.Time > 0 {
				known[key]["time_s"] = strconv.FormatFloat(budget.Time.Seconds(), 'f', -1, 64)
			}
		}
		return known[key]
	}
}

// sources returns what gives the last cells of a row: its run, and the varied parameters.
func (e *Export) sources(run string, header Header) func(arena.Job) []cell {
	parameters := parametersIn(header)
	return func(job arena.Job) []cell {
		row := []cell{text("run", run)}
		for side, prefix := range []string{"a_param_", "b_param_"} {
			given := parameters(job.Players[side])
			for _, name := range e.varied[side] {
				set, isGiven := given[name]
				if !isGiven && arena.Side(side) == arena.A {
					set = header.Defaults[name]
				}
				row = append(row, value(prefix+name, set))
			}
		}
		return row
	}
}

// writeRows writes the rows of every run, given a sample of their first cells.
func (e *Export) writeRows(ctx context.Context, w io.Writer, sample []cell, rows func(r *Reader, emit func(arena.Job, []cell) error) error) error {
	return writeCSV(w, append(sample, e.sources("", Header{})(arena.Job{})...), func(emit func([]cell) error) error {
		return e.Each(ctx, func(run string, r *Reader) error {
			sources := e.sources(run, r.Header)
			return rows(r, func(job arena.Job, row []cell) error { return emit(append(row, sources(job)...)) })
		})
	})
}

// WriteGamesCSV writes a row for each game.
func (e *Export) WriteGamesCSV(ctx context.Context, w io.Writer) error {
	return e.writeRows(ctx, w, gameRow(arena.Result{}, nil), func(r *Reader, emit func(arena.Job, []cell) error) error {
		return r.Results(func(result arena.Result) error { return emit(result.Job, gameRow(result, r.Header.Engines)) })
	})
}

// WritePliesCSV writes a row for each ply.
func (e *Export) WritePliesCSV(ctx context.Context, w io.Writer) error {
	return e.writeRows(ctx, w, plyRow(arena.Result{}, 0, arena.Ply{}, arena.Snapshot{}), func(r *Reader, emit func(arena.Job, []cell) error) error {
		return r.Games(func(game arena.Game) error {
			before, err := game.Snapshots()
			for i := 0; err == nil && i < len(game.Plies); i++ {
				err = emit(game.Job, plyRow(game.Result, i, game.Plies[i], before[i]))
			}
			return err
		})
	})
}

// WriteJSON writes {"header": {...}, "games": [...]}, or for several runs an array of those.
func (e *Export) WriteJSON(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps its first error for the calls that follow
	before, end := "", ""
	if len(e.runs) > 1 {
		before, end = "[", "]\n"
	}
	err := e.Each(ctx, func(_ string, r *Reader) error {
		fmt.Fprint(out, before)
		before = ","
		return r.writeJSON(out)
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, end)
	return out.Flush()
}

func (r *Reader) writeJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	fmt.Fprint(out, `{"header":`)
	if err := encoder.Encode(r.Header); err != nil {
		return err
	}
	fmt.Fprintln(out, `,"games":[`)
	separator := ""
	err := r.Games(func(game arena.Game) error {
		fmt.Fprint(out, separator)
		separator = ","
		return encoder.Encode(game)
	})
	fmt.Fprintln(out, "]}")
	return err
}
