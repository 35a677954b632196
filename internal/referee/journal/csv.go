package journal

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/base/printable"
	"darkchess/internal/chess/record"
	"darkchess/internal/referee/arena"
)

// cell is a CSV value beside its column's name, so that the two cannot drift apart.
type cell struct{ column, value string }

func text(column, value string) cell { return cell{column, printable.Cell(value)} }

func number(column string, x float64) cell {
	return cell{column, strconv.FormatFloat(x, 'f', -1, 64)}
}

// value is text, unless it is a number: that may have a sign.
func value(column, s string) cell { return cell{column, printable.Value(s)} }

func whole[T int | int64](column string, n T) cell { return cell{column, fmt.Sprint(n)} }

func seconds(column string, d time.Duration) cell {
	return cell{column, strconv.FormatFloat(d.Seconds(), 'f', 6, 64)}
}

func side(column string, s arena.Side) cell {
	return cell{column, map[arena.Side]string{arena.A: "a", arena.B: "b", arena.Nobody: "draw"}[s]}
}

func position(job arena.Job, line string) cell {
	if job.Variant().Traits().Name == arena.DarkChess {
		line = record.Cell(line)
	}
	return text("position", line)
}

func gameRow(r arena.Result, engines arena.Engines) []cell {
	job := r.Job
	var fault arena.Forfeit
	if r.Forfeit != nil {
		fault = *r.Forfeit
	}
	row := []cell{
		text("id", job.ID), text("group", job.Group), whole("pair", job.Pair), text("board", job.Board.Name),
		position(job, job.Board.Text()), text("rules", job.Rules),
		side("red", r.Red), side("first", job.First), side("winner", r.Winner), text("ending", r.Ending),
		text("forfeit", string(fault.Cause)), text("forfeit_detail", fault.Detail), whole("plies", r.Length()),
	}
	for s, prefix := range []string{"a_", "b_"} {
		player, usage := job.Players[s], r.Usage[s]
		budget := engines.Budget(player)
		row = append(row,
			text(prefix+"engine", player.Engine), text(prefix+"flags", strings.Join(player.Flags, " ")),
			seconds(prefix+"budget_s", budget.Time), whole(prefix+"budget_playouts", budget.Playouts),
			number(prefix+"score", r.Scores[s]), seconds(prefix+"mean_ply_s", usage.MeanPly()),
			seconds(prefix+"slowest_ply_s", usage.Slowest), whole(prefix+"playouts", usage.Playouts),
			seconds(prefix+"cpu_s", usage.CPU), whole(prefix+"peak_bytes", usage.PeakMemory))
	}
	row = append(row, cell{"seed", fmt.Sprint(job.Seed)}, cell{"started", r.Started.Format(time.RFC3339)}, seconds("duration_s", r.Duration), number("a_luck", r.Luck))
	for s, prefix := range []string{"a_", "b_"} {
		row = append(row, whole(prefix+"budget_iterations", engines.Budget(job.Players[s]).Iterations),
			whole(prefix+"iterations", r.Usage[s].Iterations), whole(prefix+"evaluated_positions", r.Usage[s].Positions))
	}
	return row
}

func plyRow(r arena.Result, index int, ply arena.Ply, before arena.Snapshot) []cell {
	job, mover := r.Job, r.Job.MoverOf(index)
	figure := func(name string) cell {
		if x, found := ply.Figures[name]; found {
			return number(name, x)
		}
		return cell{column: name}
	}
	return []cell{
		text("id", job.ID), text("group", job.Group), whole("ply", index+1), side("side", mover),
		text("move", ply.Move), seconds("time_s", ply.Elapsed), figure("value"), figure("playouts"), figure("nodes"), figure("depth"), text("pv", ply.PV),
		position(job, before.Position), text("hidden", before.FaceDown),
		side("winner", r.Winner), text("ending", r.Ending), number("result", r.Points(mover)), number("score", r.Scores[mover]),
		figure("iterations"), {"evaluated_positions", figure("positions").value}, text("visits", ply.Visits),
	}
}

// writeCSV writes the columns of a sample row, and then each row that rows emits.
func writeCSV(w io.Writer, sample []cell, rows func(emit func([]cell) error) error) error {
	out := csv.NewWriter(w)
	fields := make([]string, len(sample))
	for i, c := range sample {
		fields[i] = c.column
	}
	if err := out.Write(fields); err != nil {
		return err
	}
	err := rows(func(row []cell) error {
		for i, c := range row {
			fields[i] = c.value
		}
		return out.Write(fields)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}
