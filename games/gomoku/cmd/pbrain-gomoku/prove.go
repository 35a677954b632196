package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"darkchess/games/gomoku/internal/prover"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/internal/program"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/printable"
)

type proving struct {
	from    []rules.Square
	work    string
	limit   time.Duration
	workers int
	replace bool
}

const mostWorkers = 256

func declareProve(flags *flag.FlagSet) program.Action {
	var p proving
	flags.Func("from", "the `moves` so far, such as \"h8 a1\", of which a last one of black's is the move to prove (default: the empty board)", p.setFrom)
	flags.StringVar(&p.work, "work", "", "keep the work in this `file` (default: PROOF with .work added)")
	flags.DurationVar(&p.limit, "time", 0, "stop after this `time` (default: when the proof is whole)")
	flags.IntVar(&p.workers, "workers", min(runtime.NumCPU(), mostWorkers), "work on `N` cores")
	flags.BoolVar(&p.replace, "replace", false, "replace a PROOF that holds more than the work file, or another position's proof")
	return func(args []string, streams program.Streams) error {
		switch {
		case len(args) != 1:
			return errors.New("name one file for the proof")
		case p.limit < 0:
			return fmt.Errorf("--time is %v, but cannot be negative", p.limit)
		case p.workers < 1 || p.workers > mostWorkers:
			return fmt.Errorf("--workers is %d, but must be from 1 to %d", p.workers, mostWorkers)
		}
		p.work = cmp.Or(p.work, args[0]+".work")
		if err := p.checkOutputs(args[0]); err != nil {
			return err
		}
		return p.run(args[0], streams)
	}
}

func (p *proving) checkOutputs(path string) error {
	return output.Plan{Replace: &p.replace, Outputs: []output.File{
		{Path: p.work, Kind: output.ProofWork},
		{Path: path, Kind: output.Proof, Loss: func() string { return p.loss(path) }},
	}}.Check()
}

// loss names a win that a proof holds, and that this run is not sure to write again.
// It is sure only of those that the work file has already.
func (p *proving) loss(path string) string {
	earlier, err := readProof(path)
	if err != nil {
		return fmt.Sprintf("holds a proof that cannot be read (%v)", err)
	}
	kept := map[string]bool{}
	if _, err := os.Stat(p.work); err == nil {
		store, err := prover.Open(p.work)
		if err != nil {
			return fmt.Sprintf("holds a proof that may not be made again (%v)", err)
		}
		defer func() { _ = store.Close() }() // nothing was written
		progress := prover.New(p.from, store).Progress()
		for _, part := range append(progress.Parts, progress.Whole) {
			kept[spell(part.Moves)] = part.Won()
		}
	}
	for _, claim := range earlier.Claims {
		if moves := strings.Join(earlier.Moves(claim), " "); !kept[moves] {
			return fmt.Sprintf("proves that black wins %s, which this run could lose", where(moves))
		}
	}
	return ""
}

func (p *proving) setFrom(text string) error {
	state, err := rules.Parse(text)
	switch {
	case err != nil:
		return err
	case state.Result().Over():
		return errors.New("the game is over")
	}
	p.from = state.Played()
	return nil
}

func (p *proving) run(path string, streams program.Streams) (err error) {
	store, err := prover.Open(p.work)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if p.limit > 0 {
		defer time.AfterFunc(p.limit, stop).Stop()
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(p.workers))
	var showing sync.WaitGroup
	job := prover.New(p.from, store)
	showing.Go(func() { showProgress(ctx, job, streams.Log) })
	err = job.Run(ctx, p.workers)
	stop()
	if showing.Wait(); err != nil {
		return err
	}
	return conclude(job.Progress(), path, streams.Out)
}

func showProgress(ctx context.Context, job *prover.Prover, log io.Writer) {
	const period = 10 * time.Second
	for began := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(period):
		}
		progress := job.Progress()
		text := fmt.Sprintf("%v: %d positions stored, proof number %.0f", time.Since(began).Round(time.Second), progress.Stored, progress.Whole.Left)
		if len(progress.Parts) > 0 {
			text += fmt.Sprintf(", %d of %d second moves proved", len(progress.Won()), len(progress.Parts))
		}
		fmt.Fprintln(log, text)
	}
}

// conclude writes what is proved. It fails unless that is the whole.
func conclude(progress prover.Progress, path string, out io.Writer) error {
	if proved := progress.Proof(); proved != nil {
		var data bytes.Buffer
		if err := proved.Write(&data); err != nil {
			return err
		}
		if err := atomicfile.Write(path, data.Bytes()); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s: %d steps in %d bytes, not yet checked\n", printable.Text(path), len(proved.Steps)-1, data.Len())
	}
	whole := where(spell(progress.Whole.Moves))
	if progress.Whole.Won() {
		fmt.Fprintln(out, "black wins", whole)
		return nil
	}
	for _, part := range progress.Parts {
		switch {
		case part.Won():
			fmt.Fprintf(out, "%s\tproved\n", spell(part.Moves))
		case part.Left == 0:
			fmt.Fprintf(out, "%s\topen\tnot looked at\n", spell(part.Moves))
		default:
			fmt.Fprintf(out, "%s\topen\tproof number %.0f\n", spell(part.Moves), part.Left)
		}
	}
	if progress.Whole.Hopeless() {
		return fmt.Errorf("no win for black was found %s: every move that was tried seems to lose", whole)
	}
	return fmt.Errorf("the proof %s is not finished: the same command resumes it", whole)
}
