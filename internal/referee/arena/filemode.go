package arena

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
	"darkchess/internal/protocol/platform"
	"darkchess/internal/referee/arena/process"
)

// fileLink is the 2016 platform's file mode: a new process for each ply.
type fileLink struct {
	workFolder
	view  *chessView
	total process.Exit
}

func openFiles(c *contestant, view *chessView) (link, error) {
	folder, err := newWorkFolder(c)
	return &fileLink{workFolder: folder, view: view}, err
}

// The board file says everything, each time.
func (*fileLink) setUp(context.Context) error                 { return nil }
func (*fileLink) announce(context.Context, *contestant) error { return nil }

func (f *fileLink) genmove(ctx context.Context) (string, time.Duration, error) {
	_, left := f.clock()
	move, elapsed, err := f.runOn(ctx, f.view.Record, left)
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause != Illegal && f.view.Game.Len() < 2 {
		err = cmp.Or(f.checkStarts(ctx, max(left, f.patience())), err)
	}
	if f.view.Game.Len() == 0 { // the file's timestamps cannot show the first ply's time, so it is free
		f.spent -= elapsed
	}
	return move.String(), elapsed, f.blameClock(err)
}

// checkStarts stands in for the greeting that this mode lacks. An engine that has failed
// at its first ply, and cannot open a game from the usual start either, never ran at all.
func (f *fileLink) checkStarts(ctx context.Context, wait time.Duration) error {
	_, _, err := f.runOn(ctx, record.Record{Game: cdc.NewGame(cdc.Initial(), f.view.Game.Rules())}, wait)
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause == Illegal || err == nil {
		return nil
	}
	return fmt.Errorf("cannot start %q: %w", f.command, notForfeit(err))
}

// runOn starts the engine for one ply.
func (f *fileLink) runOn(ctx context.Context, game record.Record, wait time.Duration) (cdc.Move, time.Duration, error) {
	if err := f.writeBoard(game); err != nil {
		return 0, 0, err
	}
	engine, err := f.run()
	if err != nil {
		return 0, 0, fmt.Errorf("cannot run %q: %w", f.command, err)
	}
	began := time.Now()
	if game.Game.Len() < 2 {
		go f.watch.watchUntilExit(engine)
	}
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	const task = "; it should read " + platform.BoardFile + ", write " + platform.MoveFile + " and end"
	defer f.watchWait(ctx, "with a move", wait, func() string { return task })()
	select {
	case <-engine.Exited():
	case <-waiting.Done():
	}
	elapsed, exit := time.Since(began), engine.Stop(0)
	f.total.CPU += exit.CPU
	switch {
	case ctx.Err() != nil:
		return 0, 0, ctx.Err()
	case elapsed >= wait:
		return 0, 0, f.fault(Hang, "it did not end within %v%s%s", wait, f.log.lastWords(), task)
	}
	move, err := f.readMove(exit)
	return move, elapsed, err
}

func (f *fileLink) writeBoard(told record.Record) error {
	setting, _ := f.clock()
	// The course's engines read whole seconds.
	told.Allowance = cmp.Or(setting.Truncate(time.Second), setting)
	var text bytes.Buffer
	if err := record.Write2016(&text, told); err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(f.path, platform.MoveFile)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.path, platform.BoardFile), text.Bytes(), 0o644)
}

func (f *fileLink) readMove(exit process.Exit) (cdc.Move, error) {
	const longest = 1024
	path := filepath.Join(f.path, platform.MoveFile)
	if !isFile(path) {
		return 0, f.fault(Crash, "it ended (%s) and left no %s%s", exit.Status, platform.MoveFile, f.log.lastWords())
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(file, longest))
	if err != nil {
		return 0, err
	}
	move, err := platform.ParseMoveText(string(text))
	if err != nil {
		return 0, f.fault(Illegal, "%.80q is no move: %v", text, err)
	}
	return move, nil
}

func (f *fileLink) close() process.Exit {
	f.remove()
	return f.total
}
